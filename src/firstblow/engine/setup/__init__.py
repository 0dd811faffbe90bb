"""From the model to a fight. All that can be worked out beforehand is, here."""
