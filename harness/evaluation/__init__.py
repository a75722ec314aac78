"""Judges a change against a trusted version. The matrix, `tasks validate` and `check` use it."""
