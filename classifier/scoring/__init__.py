"""The base score of each candidate, before anyone's decisions."""
