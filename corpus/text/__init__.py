"""Text analysis: tokenising, normalising words, and finding terms and dates."""
