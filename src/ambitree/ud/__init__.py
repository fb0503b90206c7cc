"""Universal Dependencies trees, and their files."""
