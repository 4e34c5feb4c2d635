"""Splits extraction into map and reduce tasks."""
