"""The terms that are offered with a result, or while typing."""
