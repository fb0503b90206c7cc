"""The formalism, with no model: categories, rules, derivations, the search and file formats."""
