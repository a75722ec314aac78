"""`driftbench init`: drafts a repository's settings from what it holds, and tries them."""
