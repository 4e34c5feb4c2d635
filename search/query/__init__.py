"""Parse: the text of a query becomes a tree."""
