"""Instruction adherence: how well a model keeps to a strict output contract."""
