"""The click commands and rich output."""
