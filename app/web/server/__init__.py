"""Runs the application in waitress, and shares it fairly among clients."""
