"""`Collection.terms`: listing, deciding on, importing and exporting terms."""
