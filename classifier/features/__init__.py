"""The features of each candidate."""
