"""The error of a result folder."""


class JournalError(Exception):
    """A result folder cannot be read or written. The message names the file and the remedy."""
