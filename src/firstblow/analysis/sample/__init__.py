"""Odds by playing many fights."""
