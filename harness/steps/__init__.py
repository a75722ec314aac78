"""Sandbox steps as functions of content, so they can be cached or sent away."""
