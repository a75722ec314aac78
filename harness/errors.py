"""The error that means the user has something to fix."""


class InputError(Exception):
    """Bad input or set-up. The message names the file, the cause and the remedy."""
