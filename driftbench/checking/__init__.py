"""What `driftbench check` does, apart from its options."""
