"""Task-clustered intervals and paired tests. Nothing here knows of contracts."""
