"""Each candidate's status, from its score and people's decisions."""
