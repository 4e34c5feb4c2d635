"""Which article a passage is, and the key by which a citation finds it."""

import re

from lexema.corpus.documents import Passage
from lexema.corpus.legal.patterns import ARTICLE, ARTICLE_IN_TITLE, LONGEST_HEADING
from lexema.corpus.text.normaliser import fold


def article_label(passage: Passage) -> str:
    """Return a passage's label, like `Art. 5º-A`, from its title or else its text; or nothing."""
    if passage.article is not None:
        return passage.article
    first_lines = passage.text[: passage.heading + LONGEST_HEADING].split("\n")
    in_text = filter(None, map(ARTICLE.match, first_lines))
    found = filter(None, [ARTICLE_IN_TITLE.search(passage.title), next(in_text, None)])
    labels = [match["label"] + (match["suffix"] or "") for match in found]
    # Where the two agree, the text has the act's own way of writing it.
    if len(labels) == 2 and labels[0] != labels[1] and len(set(map(article_number, labels))) == 1:
        return labels[1]
    return labels[0] if labels else ""


def article_number(label: str) -> str:
    """Return the `article_key` of a whole label: `Artigo 5.º-A` → `5-a`."""
    match = ARTICLE.match(label)
    return article_key(match["number"], match["suffix"] or "") if match else ""


def article_key(number: str, suffix: str = "") -> str:
    """Return an article's number as ids, the index and citations all have it, like `1022-a`."""
    key = number.replace(".", "")
    return fold(key + "-" + re.sub(r"\W", "", suffix) if suffix else key)
