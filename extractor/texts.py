"""Extraction from texts that are in no collection."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

import numpy as np

from lexema.corpus.documents import Document
from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.language import Language
from lexema.corpus.library import Library, build_library
from lexema.corpus.readers import clean
from lexema.corpus.work import Pool, Progress, Workshop, no_progress, open_workshop
from lexema.extractor.blocks import lay_out
from lexema.extractor.candidates import Candidates
from lexema.extractor.function_words import with_function_words
from lexema.extractor.gathering import find_candidates

Texts = Iterable[str | Document] | str
LEAST_UNREVOKED = 0.15


def as_documents(texts: Texts) -> list[Document]:
    documents = []
    for number, text in enumerate([texts] if isinstance(texts, str) else texts):
        if not isinstance(text, str | Document):
            raise UsageError(f"Text {number} is a {type(text).__name__}, not a string.")
        documents.append(Document(str(number), clean(text)) if isinstance(text, str) else text)
    return documents


def require_documents(texts: Texts) -> list[Document]:
    documents = as_documents(texts)
    if not any(document.text or document.title for document in documents):
        raise InputError("There is no text to extract terms from.")
    return documents


def analyse_texts(
    texts: Texts, language: Language, progress: Progress = no_progress, cluster: Pool | None = None
) -> tuple[Library, Candidates]:
    """The library's language is the one to go on with: it knows any inferred function words."""
    documents = require_documents(texts)
    size = sum(len(each.text) for each in documents)
    with open_workshop(size, progress, pool=cluster) as workshop:
        library = build_library(documents, language, workshop)
        # Whoever gives next to nothing but revoked text wants the terms of that text.
        if library.lengths[library.is_unrevoked].sum() < LEAST_UNREVOKED * library.lengths.sum():
            library = _unrevoked(library)
        library = with_function_words(library, workshop)
        return library, extract_candidates(library, workshop)


def extract_candidates(library: Library, workshop: Workshop) -> Candidates:
    """They are held in memory, so they outlast the workshop."""
    path = workshop.new_folder("candidates") / "all"
    return deepcopy(find_candidates(lay_out(library, workshop), workshop, path))


def _unrevoked(library: Library) -> Library:
    segments = [replace(s, is_revoked=np.zeros_like(s.is_revoked)) for s in library.segments]
    return replace(library, segments=segments)
