"""Requests derived from a contract, each differing in one thing from one that succeeds."""
