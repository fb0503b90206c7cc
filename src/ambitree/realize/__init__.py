"""From an unordered dependency tree to its sentence."""
