"""Probes of several calls: derived from the contract, written as scenarios, or sent as a role."""
