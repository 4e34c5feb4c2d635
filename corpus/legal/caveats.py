"""What a citation says of text that is not in force, so that a copy of it misleads nobody."""

from lexema.corpus.documents import LegalStatus, Passage
from lexema.corpus.text.wordings import language_table


def citation_caveat(passage: Passage, language: str) -> str:
    """Return words like `revogado` or `redação anterior à Lei nº 9`; nothing if it is in force."""
    if not passage.revoked:
        return ""
    caveats = language_table(language, "status", "caveats")
    if passage.wording.is_blank:
        return caveats["blank"]
    if passage.status is LegalStatus.FORMER and passage.wording.ended_by:
        return caveats["former_until"] % passage.wording.ended_by
    if passage.status is not LegalStatus.FORMER and passage.wording.of:
        return caveats[f"{passage.status}_part"]
    return caveats[passage.status]


def empty_list_caveat(language: str) -> str:
    """Return the words for a provision that opens a list with no item in force."""
    return language_table(language, "status", "caveats")["empty_list"]
