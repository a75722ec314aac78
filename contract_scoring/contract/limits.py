"""How much a contract may ask of the reader. docs/contracts.md repeats these."""

MAX_BYTES = 32 * 2**20  # all files together
MAX_FILES = 5_000
MAX_DEPTH = 100  # mappings and lists inside one another
MAX_VALUES = 2_000_000  # in all files, with aliases expanded
MAX_ALIASED_VALUES = 200_000  # those that aliases add to one file
MAX_CHAIN = 40  # $ref and combinators followed without entering a property or an item
MAX_BRANCHES = 20_000  # schemas that apply to one value, counting each route to them
MAX_PATTERNS = 5_000  # different regular expressions
