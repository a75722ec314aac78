"""Runs any suite's keyed jobs, applies the fault policy and appends the records."""
