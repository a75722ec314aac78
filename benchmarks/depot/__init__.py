"""A model-written service with switchable faults, for measuring scorers. Not a corpus service."""
