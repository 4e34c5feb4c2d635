"""What a term is. This is the only part of the classifier that searches use."""
