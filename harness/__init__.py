"""Loads tasks, plans and schedules the matrix, and carries one run from start to record."""
