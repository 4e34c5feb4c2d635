"""Rewrite: expands a query by what the collection holds."""
