"""Sentences and words, with offsets into the text."""
