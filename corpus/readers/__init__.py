"""Turns files into documents. `formats` lists the readers, and `dispatch` calls them."""
