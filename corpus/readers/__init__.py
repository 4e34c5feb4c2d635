"""Files → documents. Searches import this, so each format's module is loaded by `files`."""

from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.text import clean, decode, printable

__all__ = ["Prose", "clean", "decode", "printable"]
