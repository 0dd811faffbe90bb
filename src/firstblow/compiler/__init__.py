"""Runs the rules as machine code or, where that cannot be had, plain. It knows nothing of the game."""
