"""Scores term extraction from some texts, with no collection."""

from collections.abc import Callable, Iterable

from lexema.arguments import listed
from lexema.classifier.evaluation import Evaluation, places_in_texts, score_ranking
from lexema.classifier.features import Evidence
from lexema.classifier.ranking import rank_candidates
from lexema.classifier.terms import check_method
from lexema.classifier.validation import Validation
from lexema.corpus.foreign import language_warnings
from lexema.corpus.language import DEFAULT_LANGUAGE, load_language
from lexema.corpus.work import Progress, no_progress
from lexema.extraction import extract
from lexema.extractor.texts import Texts, analyse_texts, require_documents
from lexema.reference import find_reference


def evaluate(
    terms: Iterable[str] | str,
    texts: Texts,
    *,
    lang: str = DEFAULT_LANGUAGE,
    method: str = "ranked",
    progress: Progress = no_progress,
    warn: Callable[[list[str]], None] | None = None,
) -> Evaluation:
    """Score what `extract` gives for `texts` against `terms`, which are known to be right."""
    check_method(method)
    documents = require_documents(texts)
    library, candidates = analyse_texts(documents, load_language(lang), progress)
    if warn:
        warn(language_warnings(library))
    reference = find_reference(listed(terms), library)
    if method == "senta":
        written = extract(documents, method=method, progress=progress)
        places = places_in_texts(reference, [each.term for each in written], library.language)
    else:
        ranking = rank_candidates(Evidence(candidates, library.language))
        places = Validation(candidates, ranking, {}).places(reference.tokens, method)
    return score_ranking(reference, places)
