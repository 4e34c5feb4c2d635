"""Turns a corpus's segments into one stream of word ids."""
