"""Candidates and decisions → ranked, validated terms."""
