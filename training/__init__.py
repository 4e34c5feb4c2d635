"""Trains the Portuguese prior: `make prior`."""
