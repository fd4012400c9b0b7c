"""Ports and pages as pytest items. Imported only where the settings ask for them."""
