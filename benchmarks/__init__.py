"""Lexema measured beside its peers: `python -m benchmarks [NAME...] [--write]`."""
