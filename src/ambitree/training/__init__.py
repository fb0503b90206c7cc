"""All learning: of networks, grammars and tables. It needs torch."""
