"""The workspace of the shell scaffold: its image, its files, and commands run on them."""
