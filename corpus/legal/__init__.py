"""The structure of an act: its heading, divisions, articles and revoked text."""
