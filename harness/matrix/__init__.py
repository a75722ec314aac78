"""The contract suite: its config, its solvers and one run from start to record."""
