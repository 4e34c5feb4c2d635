"""Scores term extraction from some texts, with no collection."""

from collections.abc import Iterable

from lexema.classifier.evaluation import Evaluation, places_in_texts, score_ranking
from lexema.classifier.features import Evidence
from lexema.classifier.ranking import rank_candidates
from lexema.classifier.terms import check_method
from lexema.classifier.validation import Validation
from lexema.corpus.documents import Document
from lexema.corpus.language import DEFAULT_LANGUAGE, load_language
from lexema.corpus.library import build_library
from lexema.corpus.work import Progress, no_progress, open_workshop
from lexema.extraction import as_documents
from lexema.extractor.candidates import extract_candidates
from lexema.extractor.written import written_terms
from lexema.reference import find_reference


def evaluate(
    terms: Iterable[str] | str,
    texts: Iterable[str | Document] | str,
    *,
    lang: str = DEFAULT_LANGUAGE,
    method: str = "ranked",
    progress: Progress = no_progress,
) -> Evaluation:
    """Score what `extract` gives for `texts` against `terms`, which are known to be right."""
    check_method(method)
    documents = as_documents(texts)
    language = load_language(lang)
    with open_workshop(sum(len(each.text) for each in documents), progress) as workshop:
        library = build_library(documents, language, workshop)
        reference = find_reference([terms] if isinstance(terms, str) else list(terms), library)
        if method == "senta":
            written = written_terms((each.text for each in documents), workshop)
            places = places_in_texts(reference, [text for text, _, _ in written], language)
        else:
            candidates = extract_candidates(library, workshop)
            ranking = rank_candidates(Evidence(candidates, language))
            places = Validation(candidates, ranking, {}).places(reference.tokens, method)
    return score_ranking(reference, places)
