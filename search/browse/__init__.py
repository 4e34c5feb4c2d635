"""Reading without searching: articles, concordances and the glossary."""
