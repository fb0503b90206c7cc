"""Derivations drawn in text, SVG and HTML. They come before `Parse`, which draws itself."""
