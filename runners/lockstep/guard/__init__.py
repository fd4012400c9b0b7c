"""`lockstep guard`: what a page shows is what its code prints."""
