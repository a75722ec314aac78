"""Belief drift: how well a model tracks what a person believes over a conversation."""
