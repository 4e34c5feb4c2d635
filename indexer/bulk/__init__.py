"""A collection's two Whoosh indexes, of words and of terms, written and read as arrays.

They have the same document numbers. There are two because Whoosh cannot add a field to documents
already written, and terms change more often than words.
"""
