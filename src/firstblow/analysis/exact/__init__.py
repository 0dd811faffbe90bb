"""Odds by solving a small fight."""
