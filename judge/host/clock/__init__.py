"""Dates, schedules, and what is due when."""
