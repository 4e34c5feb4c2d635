"""Models that correct the base score from people's decisions."""
