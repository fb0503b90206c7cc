"""The torch modules, with their configurations. Nothing imports these until torch is wanted."""
