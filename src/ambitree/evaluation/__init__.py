"""Scores, each with the settings that it was computed under."""
