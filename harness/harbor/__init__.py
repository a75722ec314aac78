"""Tasks in Harbor's format: writing them, verifying a trial, and reading a job's results."""
