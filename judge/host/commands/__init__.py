"""The actions that the table of commands names."""
