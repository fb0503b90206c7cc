"""From other treebanks to CCGbank's conventions."""
