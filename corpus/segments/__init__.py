"""The forward index: immutable batches of tokenised passages."""
