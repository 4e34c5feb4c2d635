"""Phrases with a content word at each end, and how they are used."""
