"""One fight, told blow by blow."""
