"""Checks that a programming lesson prints the same numbers in every language."""
