"""SENTA: n-grams that are local maxima of Mutual Expectation."""
