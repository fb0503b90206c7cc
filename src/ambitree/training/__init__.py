"""Networks and how they are trained. Only this package imports torch."""
