"""Runs the rules compiled. It knows how to lay out and compile dataclasses, and nothing of the game."""
