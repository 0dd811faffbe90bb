"""The tracker without its pages: live fights, the campaign around them, and where both are kept."""
