"""What is done, and what comes of it: attacks, magic, effects, settling and upkeep."""
