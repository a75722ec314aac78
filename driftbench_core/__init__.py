"""The belief-drift format 1.1.0, under its established import path. See docs/belief.md."""

from driftbench_core.core import (
    compute_amb,
    compute_bda,
    compute_cer,
    compute_gcs,
    compute_iss,
    compute_nrs,
    evaluate,
    hash_turn,
)

__all__ = [
    "compute_amb",
    "compute_bda",
    "compute_cer",
    "compute_gcs",
    "compute_iss",
    "compute_nrs",
    "evaluate",
    "hash_turn",
]
