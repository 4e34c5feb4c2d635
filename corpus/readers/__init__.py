"""File formats: one file in, its documents out. `dispatch` chooses the reader."""
