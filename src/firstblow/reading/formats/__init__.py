"""Finds the stat blocks in each kind of file."""
