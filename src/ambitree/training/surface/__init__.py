"""Learning the tables that write words."""
