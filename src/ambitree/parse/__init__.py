"""From text to parses: a trained supertagger, and the search on its scores."""
