"""All knowledge of Whoosh's private file formats."""
