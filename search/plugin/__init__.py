"""Suggestions for another application's Whoosh index."""
