"""Match: a query tree selects passages."""
