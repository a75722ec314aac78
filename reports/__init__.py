"""Statistics and their rendering, from a result folder alone."""
