"""The readers of files with many documents: JSON, CSV and spreadsheets."""
