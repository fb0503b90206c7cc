"""File formats: one module for each, with its reader and its writer."""
