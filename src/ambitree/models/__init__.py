"""The model folder, the inference runtime and the bundled models."""
