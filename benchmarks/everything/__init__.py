"""All that a user can start, timed through each interface."""
