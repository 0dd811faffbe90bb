"""From the text of one stat block to a combatant."""
