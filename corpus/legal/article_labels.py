"""Which article a passage is, and the number by which a citation finds it."""

import re

from lexema.corpus.documents import Passage
from lexema.corpus.legal.patterns import ARTICLE, ARTICLE_IN_TITLE, LONGEST_HEADING
from lexema.corpus.text.normaliser import fold


def article_label(passage: Passage) -> str:
    """Which article a passage is, by its title or else by its text: `Art. 5º-A`, or nothing."""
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
    """`Artigo 5.º-A` → `5-a`."""
    match = ARTICLE.match(label)
    parts = (
        (match["number"].replace(".", ""), (match["suffix"] or "").strip(".- ")) if match else ()
    )
    return fold("-".join(filter(None, parts)))


def format_citation(act_title: str, annex: str, article: str) -> str:
    """Return a citation such as `Código Penal, art. 121`."""
    if act_title.replace("º", "").isupper():  # Unicode counts º as a small letter
        minor = r"\b(?:De\b|Nº|N\.º|N°)(?: [^\W\d]+(?= De))?"
        act_title = re.sub(minor, lambda found: found[0].lower(), act_title.title())
    article = re.sub(r"^[^\W\d]+", lambda found: found[0].lower(), article)
    return ", ".join(filter(None, [act_title, annex, article]))
