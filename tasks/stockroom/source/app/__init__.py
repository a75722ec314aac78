"""The workshop's spare parts: where each is kept, and how many are left."""
