"""How much a contract may ask of the reader. docs/contracts.md repeats these."""

MAX_BYTES = 32 * 2**20  # all files together
MAX_FILES = 5_000
MAX_DEPTH = 100  # mappings and lists inside one another
MAX_VALUES = 1_000_000  # in all files, with aliases expanded
MAX_ALIASED_VALUES = 200_000  # those that aliases add to one file
MAX_CHAIN = 40  # $ref and combinators followed without entering a property or an item
MAX_BRANCHES = 5_000  # schemas that apply to one value, counting each route to them
MAX_PATTERNS = 5_000  # different regular expressions
MAX_LARGE_PATTERNS = 20  # each can take a good part of a second to compile
LARGE_PATTERN_BYTES = 2**19  # compiled
MAX_PATTERN_BYTES = 2**25  # enough for a Unicode class repeated 500 times
