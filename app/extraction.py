"""Term extraction on its own, with no collection."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lexema.classifier.features import Evidence
from lexema.classifier.ranking import rank_candidates
from lexema.classifier.terms import Status, Term
from lexema.classifier.validation import Validation
from lexema.corpus.documents import Document
from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.language import DEFAULT_LANGUAGE, load_language
from lexema.corpus.library import build_library
from lexema.corpus.readers import clean
from lexema.corpus.work import Progress, no_progress, open_workshop
from lexema.extractor.candidates import extract_candidates
from lexema.extractor.written import written_terms

METHODS = ("ranked", "senta")


def extract(
    texts: Iterable[str | Document] | str,
    *,
    lang: str = DEFAULT_LANGUAGE,
    method: str = "ranked",
    limit: int = 0,
    progress: Progress = no_progress,
) -> list[Term]:
    """The term candidates in some texts, best first. A `limit` of 0 means all.

    `ranked` scores them as a collection does. `senta` gives the paper's answer on the text as
    written, scored by Mutual Expectation.
    """
    if method not in METHODS or limit < 0:
        raise UsageError(f"The method is {' or '.join(METHODS)}, and the limit is 0 or more.")
    language = load_language(lang)
    documents = as_documents(texts)
    with open_workshop(sum(len(each.text) for each in documents), progress) as workshop:
        terms: Iterator[Term]
        if method == "senta":
            terms = (Term(*row) for row in written_terms((d.text for d in documents), workshop))
        else:
            candidates = extract_candidates(build_library(documents, language, workshop), workshop)
            ranking = rank_candidates(Evidence(candidates, language))
            terms = Validation(candidates, ranking, {}).terms(set(Status))
        return list(islice(terms, limit or None))


def as_documents(texts: Iterable[str | Document] | str) -> list[Document]:
    documents = []
    for number, text in enumerate([texts] if isinstance(texts, str) else texts):
        if not isinstance(text, str | Document):
            raise UsageError(f"Text {number} is a {type(text).__name__}, not a string.")
        documents.append(Document(str(number), clean(text)) if isinstance(text, str) else text)
    if not any(document.text or document.title for document in documents):
        raise InputError("There is no text to extract terms from.")
    return documents
