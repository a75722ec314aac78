"""Seeds as users write them."""

import re

MOST_SEEDS = 1_000_000


def parse_seeds(text: str) -> range:
    """A count, so that 3 is seeds 0 to 2, or a range with both its ends, such as 3-5."""
    found = re.fullmatch(r"\s*(\d{1,9})(?:\s*[-\u2013]\s*(\d{1,9}))?\s*", text)
    if found:
        first, last = found.groups()
        seeds = range(int(first), int(last) + 1) if last else range(int(first))
        if 0 < len(seeds) <= MOST_SEEDS:
            return seeds
    raise ValueError(
        f"should be a count from 1 to {MOST_SEEDS:,}, or a rising range of no more, such as 3-5"
    )
