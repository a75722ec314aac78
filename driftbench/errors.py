"""The errors that are the user's to act on, as opposed to defects."""


class DriftBenchError(Exception):
    """Bad input or set-up, or something that could not be scored. The message gives the remedy."""


def expected_errors() -> tuple[type[Exception], ...]:
    """A function, so that importing these costs nothing until one is raised."""
    from contract_scoring.errors import ContractError
    from contract_scoring.target import ScoringError
    from harness.errors import InputError
    from journal.errors import JournalError
    from providers.faults import ProviderFault

    return ContractError, InputError, JournalError, OSError, ProviderFault, ScoringError
