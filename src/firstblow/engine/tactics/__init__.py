"""What a combatant does when nobody tells him, and what he takes things to be worth."""
