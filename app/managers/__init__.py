"""The attributes of `Collection` for accounts, aliases and stored texts."""
