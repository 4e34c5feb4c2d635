"""Rank: the matching passages get scores."""
