"""Terms for the Whoosh plug-in, learnt with no collection."""

import warnings
from typing import Any

from lexema.classifier.features import Evidence
from lexema.classifier.ranking import rank_candidates
from lexema.classifier.terms import VALIDATED, Term
from lexema.classifier.validation import Validation
from lexema.corpus.errors import UsageError
from lexema.corpus.foreign import language_warnings
from lexema.corpus.language import DEFAULT_LANGUAGE, load_language
from lexema.extractor.texts import analyse_texts
from lexema.indexer.stored import stored_texts


def learn_terms(source: Any, *fields: str, lang: str = DEFAULT_LANGUAGE) -> list[Term]:
    """The validated terms of some texts, or of a Whoosh index's stored `fields`. Best first."""
    if hasattr(source, "reader") != bool(fields):
        raise UsageError('Give texts alone, or an index and its fields: `learn_terms(ix, "text")`.')
    if fields:
        source = [text for field in fields for text in stored_texts(source, field)]
    library, candidates = analyse_texts(source, load_language(lang))
    for warning in language_warnings(library):
        warnings.warn(warning.replace("--lang ", "lang="), stacklevel=2)
    ranking = rank_candidates(Evidence(candidates, library.language))
    return list(Validation(candidates, ranking, {}).terms(VALIDATED))
