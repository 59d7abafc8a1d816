"""From typed orders and results to the text that players see."""
