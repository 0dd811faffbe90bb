"""What lasts from fight to fight: the party, the rooms and the house rules."""
