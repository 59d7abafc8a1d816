"""The actions that the table of settings names."""
