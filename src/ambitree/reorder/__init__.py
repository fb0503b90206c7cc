"""Ordered trees in another word order."""
