"""Term extraction on its own, with no collection."""

from collections.abc import Callable
from itertools import islice

from lexema.classifier.features import Evidence
from lexema.classifier.ranking import rank_candidates
from lexema.classifier.terms import METHODS, Status, Term
from lexema.classifier.validation import Validation
from lexema.cluster import open_cluster
from lexema.corpus.errors import UsageError
from lexema.corpus.foreign import language_warnings
from lexema.corpus.language import DEFAULT_LANGUAGE, load_language
from lexema.corpus.work import Progress, no_progress, open_workshop
from lexema.extractor.texts import Texts, analyse_texts, require_documents
from lexema.extractor.written import written_terms


def extract(
    texts: Texts,
    *,
    lang: str = DEFAULT_LANGUAGE,
    method: str = "ranked",
    limit: int = 0,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    warn: Callable[[list[str]], None] | None = None,
) -> list[Term]:
    """The term candidates in some texts, best first. A `limit` of 0 means all.

    `ranked` scores them as a collection does, and gives `warn` any warnings on the texts.
    `senta` gives the paper's answer on the text as written, scored by Mutual Expectation.
    With the address of a Dask `scheduler`, its cluster does the work.
    """
    if method not in METHODS or limit < 0:
        raise UsageError(f"The method is {' or '.join(METHODS)}, and the limit is 0 or more.")
    language = load_language(lang)
    with open_cluster(scheduler) as cluster:
        if method == "senta":
            written = [document.text for document in require_documents(texts)]
            with open_workshop(sum(map(len, written)), progress, pool=cluster) as workshop:
                found = written_terms(written, workshop)
                return [Term(*row) for row in islice(found, limit or None)]
        library, candidates = analyse_texts(texts, language, progress, cluster)
    if warn:
        revoked = len(library.rank) - int(library.is_unrevoked.sum())
        left_out = [f"Revoked passages give no terms. Left out: {revoked:,}."] * bool(revoked)
        warn([*language_warnings(library), *left_out])
    ranking = rank_candidates(Evidence(candidates, library.language))
    return list(islice(Validation(candidates, ranking, {}).terms(set(Status)), limit or None))
