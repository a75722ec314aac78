"""The appointment book of a small clinic."""
