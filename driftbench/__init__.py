"""DriftBench: does a patch that passes the tests still honour the API contract?

The names below are the public Python API; docs/python.md describes them. They load on first use,
so that the command line starts quickly.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from driftbench.api import Results, check, check_url, compare, read_journal, run, score
    from driftbench.errors import DriftBenchError
    from providers.faults import (
        Misconfigured,
        PromptTooLarge,
        ProviderFault,
        QuotaExhausted,
        RateLimited,
        Transient,
    )
    from providers.protocol import ModelInfo, ModelSettings, Prompt, Provider, Reply

__all__ = [
    "DriftBenchError",
    "Misconfigured",
    "ModelInfo",
    "ModelSettings",
    "Prompt",
    "PromptTooLarge",
    "Provider",
    "ProviderFault",
    "QuotaExhausted",
    "RateLimited",
    "Reply",
    "Results",
    "Transient",
    "check",
    "check_url",
    "compare",
    "read_journal",
    "run",
    "score",
]

_HOMES = ("providers.faults", "providers.protocol", "driftbench.errors", "driftbench.api")


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := importlib.import_module(home), name):
            return getattr(module, name)
    raise AttributeError(f"module 'driftbench' has no attribute '{name}'")
