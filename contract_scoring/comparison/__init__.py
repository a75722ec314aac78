"""Compares two contracts by what they permit, not by how they are written."""

from contract_scoring.comparison.changes import (
    HARMFUL,
    additions,
    compare,
    excusing,
    unrequested,
    worst_effect,
)

__all__ = ["HARMFUL", "additions", "compare", "excusing", "unrequested", "worst_effect"]
