"""A token count for planning, where the model's own tokenizer is out of reach."""

import math

# Source code runs at three to four bytes a token. Erring high keeps a plan inside its budget.
BYTES_PER_TOKEN = 3.2


def estimate_tokens(text: str) -> int:
    return math.ceil(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)
