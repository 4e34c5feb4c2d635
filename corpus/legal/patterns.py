"""The lines that give an act its structure: labels of articles, divisions and annexes."""

import re

_LABEL = (
    r"\s*(?P<label>(?:Art(?:igo|icolo|icle|ículo)?|ART(?:IGO|ICOLO|ICLE|ÍCULO)?)\s*+\.?\s*+"
    r"(?P<number>\d{1,3}(?:\.\d{3})+|\d{1,5}|(?<=\s)(?:[IVXL]+|[úÚuU](?:nico|NICO))\b)"
    r"(?:\s?\.?\s?[º°]|o\b|er\b)?+)"
    r"(?P<suffix>\.?[-‑–][A-Z]{1,2}\b"
    r"|[-\s](?:bis|ter|quater|(?:quinqu|sex|sept|oct|no[vn]|(?:un|duo)?dec)ies)\b)?+"
)
# "Art. 5º da Lei..." at the start of a line is a citation.
_NO_CITATION = r"(?![\dº°,]|\.\d|\s+(?:d[aoe]s?|dest[ae]|e|a|ou|of|del|della)\b)"
ARTICLE = re.compile(_LABEL + _NO_CITATION)
# A record may be only a piece of an article: "Lei 9.609, Art. 2º, § 1º".
ARTICLE_IN_TITLE = re.compile(
    rf"(?:^|(?<=[,\s])(?<!\s\s)){_LABEL}(?:{_NO_CITATION}|(?=, (?:§|(?i:caput|par[áa]g|inc))))"
)
# From the widest to the narrowest.
DIVISION_KINDS = (
    "parte|partie|part",
    "livro|libro|book|livre",
    "t[ií]tulo|titolo|title|titre",
    "subt[ií]tulo",
    "cap[ií]tulo|capo|chapter|chapitre",
    "sec?[çc][ãa]o|sezione|section|secci[óo]n",
    "sub-?sec?[çc][ãa]o",
    "divis[ãa]o",
    "subdivis[ãa]o",
)
DIVISION = re.compile(
    rf"\s*(?:{'|'.join(f'({kind})' for kind in DIVISION_KINDS)})\s+"
    r"(?:[IVXLC]+|\d+[ºª°]?|[úu]nic[oa]|geral|especial|generale|speciale|preliminare?|complementar"
    r"|(?:primeir|prim|segund|second|terceir|terz|quart|quint|sext|sest|s[ée]t+im|oitav|ottav)[oa])"
    r"\b(?:-[A-Z]\b|[- ](?:bis|ter|quater)\b)?",
    re.IGNORECASE,
)
ANNEX = re.compile(
    r"\s*(?:(?:ANEXO|Anexo|A N E X O|AP[ÊE]NDICE|Ap[êe]ndice|ALLEGATO|Allegato|ANNEXE?|Annexe?)\b"
    r"(?:\s+(?:[Nn][.º°]+\s*)?(?P<number>(?:[IVXLC]+|\d{1,3}(?:\.\d+)*|[ÚúU](?:nico|NICO)"
    r"|[A-Z](?!\s+\w))\b(?:-[A-Z]\b)?))?"
    # The transitional provisions of a Brazilian constitution number their articles afresh.
    r"|(?P<transitional>(?i:ato das disposi[çc][õo]es constitucionais transit[óo]rias)\s*$)"
    # A bill's reasons follow its last article.
    r"|(?P<reasons>J ?U ?S ?T ?I ?F ?I ?C ?A ?(?:Ç ?Ã ?O|T ?I ?V ?A)\s*$))"
)
_ITEM = re.compile(r"(?:[IVXL]+|Pena|PENA)\s*[-–—:.)]|Par[áa]grafo\b|[A-Z]\)|Vide\b|Revogad")
# The end of the text that an amendment gives, or a table's amount or row of dots.
_NO_HEADING = re.compile(r"\((?:NR|AC)\)$|\$ ?\d|,\d\d$|\.\d{3}\.\d{3}$|…|\.{4}")
_EDITORS_NOTE = re.compile(
    r"(?<!\s)\s*+"
    r"\((?:Inclu[íi]d|Reda[çc]|Revogad|Vide|Vig[êe]ncia|Renumerad|Acrescid|Regulamento)[^()]*\)"
)
LONGEST_HEADING = 200


def is_heading(line: str) -> bool:
    line = without_notes(line).strip()
    if len(line) > LONGEST_HEADING or not line[:1].isupper() or _ITEM.match(line):
        return False
    if line[-1] in '.;:,?!…"”»' and not DIVISION.match(line):
        return False
    return not _NO_HEADING.search(line)


def without_notes(line: str) -> str:
    """A line without the likes of `(Incluído pela Lei nº 9.777)`."""
    return _EDITORS_NOTE.sub("", line) if "(" in line else line


def spaced(text: str) -> str:
    """Text with one plain space for any tabs and no-break spaces, which word processors leave."""
    return re.sub(r"\s+", " ", text)
