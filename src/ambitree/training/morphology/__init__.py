"""Learning a language's morphology from treebanks and lexicons."""
