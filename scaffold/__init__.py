"""The fixed prompt, the reply parser and the repair loop."""
