"""Scores and decision trees, put into words."""
