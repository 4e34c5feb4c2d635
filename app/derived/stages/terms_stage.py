"""Writes the term index, and both indexes' tables of contents, which stock Whoosh opens."""

from itertools import pairwise

from lexema.classifier.terms.glossary import Glossary
from lexema.derived.cache import new_name
from lexema.derived.outputs import Outputs
from lexema.derived.stage_job import StageJob
from lexema.indexer.bulk.term_index import PreviousIndex, TermSegment, write_terms
from lexema.indexer.bulk.term_vectors import TermVectors
from lexema.indexer.codec.segment_files import stored_file, write_toc
from lexema.indexer.schema import TERMS, TEXT, term_schema, word_schema


def build(job: StageJob) -> None:
    cache, corpus, glossary = job.cache, job.corpus, job.table("glossary", Glossary)
    targets = [
        TermSegment(file, stored_file(cache.words, name), cache.terms, new_name())
        for file, name in zip(corpus.files, job.segment_names, strict=True)
    ]
    previous = None if job.is_first else _previous_index(job.last)
    names, vectors = write_terms(glossary, corpus, targets, job.workers(), previous)
    job.keep(vectors)
    job.note({"segments": names})
    job.add_index(cache.terms, names)
    schema = word_schema(job.language.code)
    job.add_files([write_toc(cache.words, schema, TEXT, job.segment_names, corpus)])
    job.add_files([write_toc(cache.terms, term_schema(), TERMS, names, corpus)])


def _previous_index(last: Outputs) -> PreviousIndex:
    vectors, names = last.table("terms", TermVectors), last.notes("terms")["segments"]
    runs = pairwise(last.corpus.bounds.tolist())
    segments = {
        file: (name, vectors.postings(*run))
        for file, name, run in zip(last.corpus.files, names, runs, strict=True)
    }
    return PreviousIndex(last.table("glossary", Glossary), segments)
