"""Universal Dependencies trees: their files, their geometry and their posets."""
