"""Model providers: one small Protocol, typed faults and a plugin per provider."""
