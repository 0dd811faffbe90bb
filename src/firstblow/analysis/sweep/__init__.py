"""Odds as values vary."""
