"""Brings sources and uploads into the store."""
