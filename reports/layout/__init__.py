"""Tables, plots and pages that any suite can fill. Nothing here knows of contracts."""
