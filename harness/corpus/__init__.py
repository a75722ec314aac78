"""Services and tasks: reading, writing and proving their folders."""
