"""Who does what, and when: declaring, initiative, phases and moments, and first blows."""
