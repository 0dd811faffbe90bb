"""The pages around the fights: the party, the rooms, comparisons, house rules and backups."""
