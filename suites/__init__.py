"""The belief-drift and instruction-adherence suites."""
