"""The two scaffolds: their prompts, reply parsers and loops."""
