"""The cache: everything that is derived from the store, and how it is built."""
