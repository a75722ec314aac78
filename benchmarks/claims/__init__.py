"""An in-memory insurance-claims service with switchable contract faults."""
