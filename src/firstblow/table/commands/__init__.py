"""All that the referee can click or type during a fight."""
