"""From a lemma to its form, and back."""
