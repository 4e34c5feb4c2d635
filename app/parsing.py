"""Keeps the parser's findings beside each segment, so that an update parses only new text."""

import zlib

from lexema.cache import Cache, Manifest
from lexema.classifier.syntax import Parses, parse_segment
from lexema.corpus import tables
from lexema.corpus.library import Library
from lexema.corpus.work import Workshop


def segment_parses(
    cache: Cache, manifest: Manifest, library: Library, workshop: Workshop
) -> list[Parses]:
    """One for each segment; none if the manifest names no model."""
    if not (model := manifest.syntax_model):
        return []
    found = []
    for name, segment in zip(manifest.segments, library.segments, strict=True):
        # The cache keeps a file for as long as its name ends with that of a live segment.
        path = cache.table(f"{zlib.crc32(model.encode())}_{name}", Parses)
        if not path.exists():
            parses = parse_segment(segment, library.language, model, workshop.progress)
            tables.save(parses, workshop.scratch / path.name).replace(path)
        found.append(tables.load(Parses, path))
    return found
