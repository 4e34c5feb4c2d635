"""A collection's two Whoosh indexes, written and read as arrays."""
