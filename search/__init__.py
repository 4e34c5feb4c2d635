"""Query → hits, snippets and suggestions."""
