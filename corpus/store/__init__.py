"""The SQLite file, which holds all that cannot be rebuilt."""
