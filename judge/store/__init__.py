"""The files of a home: locks, commits and format versions."""
