"""The belief-drift format's established import path."""
