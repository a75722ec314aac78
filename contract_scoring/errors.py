"""The error of a contract or an example that cannot be used."""


class ContractError(Exception):
    """The message names the file, the line where there is one, the cause and the remedy."""
