"""Reads contracts, exercises a service, classes what it did, and compares contracts."""
