"""Training the realizer."""
