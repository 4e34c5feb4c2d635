"""The last step of every change: write the term index, and switch readers to the new state."""

from dataclasses import replace
from itertools import pairwise

from lexema.cache import Cache, Manifest, new_name
from lexema.classifier.glossary import Glossary
from lexema.corpus.library import Library
from lexema.corpus.segment import Segment
from lexema.corpus.work import Workshop
from lexema.indexer.files import stored_file, write_contents
from lexema.indexer.schema import TERMS, TEXT, term_schema, word_schema
from lexema.indexer.terms import Earlier, TermSegment, write_terms
from lexema.snapshot import Snapshot


def publish(
    cache: Cache,
    manifest: Manifest,
    library: Library,
    glossary: Glossary,
    workshop: Workshop,
    last: Snapshot | None,
) -> Snapshot:
    targets = [
        TermSegment(cache.table(n, Segment), stored_file(cache.words, n), cache.terms, new_name())
        for n in manifest.segments
    ]
    earlier = _earlier(cache, last) if last else None
    names, vectors = write_terms(glossary, library, targets, workshop, earlier)
    manifest = replace(manifest, glossary=new_name(), term_segments=names)
    for table in glossary, vectors:
        cache.keep(manifest.glossary, table)
    contents = [
        write_contents(cache.words, word_schema(manifest.lang), TEXT, manifest.segments, library),
        write_contents(cache.terms, term_schema(), TERMS, names, library),
    ]
    return Snapshot(cache, cache.publish(manifest, contents))


def _earlier(cache: Cache, last: Snapshot) -> Earlier:
    manifest, searchable = last.manifest, last.searchable
    runs = pairwise(last.library.bounds.tolist())
    segments = {
        cache.table(words, Segment): (name, searchable.vectors.holdings(*run))
        for words, name, run in zip(manifest.segments, manifest.term_segments, runs, strict=True)
    }
    return Earlier(searchable.glossary, segments)
