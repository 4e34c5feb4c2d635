"""Whether a published state reflects the store. Asking loads none of the code that builds one."""

import zlib

from lexema.corpus.store.aliases import read_aliases
from lexema.corpus.store.database import Store
from lexema.corpus.store.decisions import read_decisions, read_links
from lexema.derived.cache import Manifest
from lexema.settings import read_settings


def decisions_checksum(store: Store) -> int:
    """Of all that shapes the term index besides the texts."""
    readers = read_decisions, read_links, read_settings, read_aliases
    return zlib.crc32(repr([read(store) for read in readers]).encode())


def has_applied_decisions(manifest: Manifest, store: Store) -> bool:
    return manifest.applied == decisions_checksum(store)


def has_extracted_terms(manifest: Manifest, store: Store) -> bool:
    model = read_settings(store).syntax_model
    return manifest.analysed == manifest.layout and manifest.syntax_model == model
