"""Plumbing that knows nothing of law or language: arrays, files and worker processes."""
