"""Present: hits with their snippets and citations."""
