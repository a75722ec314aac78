"""Where patched code runs: Docker containers, or local processes without an engine."""
