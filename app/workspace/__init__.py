"""A collection's folder, and the updates that change it."""
