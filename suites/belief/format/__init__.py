"""The published 1.1.0 format: its hashes, checks and metrics. Standard library only."""
