"""A result folder: its records, plan, saved replies and artifacts."""
