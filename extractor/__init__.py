"""Token ids → term candidates and their statistics: SENTA, and word-edged phrases."""
