"""One mail, from its lines to its reply."""
