"""Parsers that find the syntactic contexts of head words."""
