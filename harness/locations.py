"""Where the shipped data and the user's cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def shipped(name: str) -> Path:
    """The `tasks` or `docker` folder: inside the installed package, or in the checkout."""
    root = Path(__file__).resolve().parent.parent
    packaged = root / "driftbench" / "_data"
    return (packaged if packaged.is_dir() else root) / name


def cache_dir() -> Path:
    return Path(os.environ.get("DRIFTBENCH_CACHE") or user_cache_path("driftbench"))
