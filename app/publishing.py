"""The last step of every change: write the term index, and switch readers to the new state."""

from dataclasses import replace
from itertools import pairwise

from lexema.cache import Cache, Manifest, new_name
from lexema.classifier.glossary import Glossary
from lexema.corpus import tables
from lexema.corpus.library import Library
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
) -> Manifest:
    targets = [
        TermSegment(file, stored_file(cache.words, name), cache.terms, new_name())
        for file, name in zip(library.files, manifest.segments, strict=True)
    ]
    earlier = _earlier(last) if last else None
    names, vectors = write_terms(glossary, library, targets, workshop, earlier)
    manifest = replace(manifest, glossary=new_name(), term_segments=names)
    for table in glossary, vectors:
        tables.save(table, cache.table(manifest.glossary, type(table)))
    contents = [
        write_contents(cache.words, word_schema(manifest.lang), TEXT, manifest.segments, library),
        write_contents(cache.terms, term_schema(), TERMS, names, library),
    ]
    return cache.publish(manifest, contents)


def _earlier(last: Snapshot) -> Earlier:
    manifest, searchable = last.manifest, last.searchable
    runs = pairwise(last.library.bounds.tolist())
    segments = {
        file: (name, searchable.vectors.holdings(*run))
        for file, name, run in zip(last.library.files, manifest.term_segments, runs, strict=True)
    }
    return Earlier(searchable.glossary, segments)
