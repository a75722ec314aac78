"""Measurements of DriftBench itself."""
