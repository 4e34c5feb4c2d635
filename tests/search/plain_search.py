"""Searching by reading every word of every passage, and random queries to try it on."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from lexema.corpus.text.language import load_language
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import Separator, read_words

PT = load_language()
CONTENT = [
    "crime",
    "crimes",
    "militar",
    "militares",
    "pena",
    "penas",
    "penal",
    "prisão",
    "ação",
    "Ações",
    "prazo",
]
MINOR = ["de", "sem"]
PATTERNS = ["pen*", "milit$", "cri?e", "*zo", "aç*s", "pr*o"]
TYPES = ["lei", "decreto", "Portaria"]
YEARS = range(1990, 1995)


class Passage:
    def __init__(self, record):
        self.record, self.id = record, record["id"]
        self.words = read_words(f"{record['title']}\n\n{record['text']}", PT)
        self.text_start = len(record["title"]) + 2
        self.year = int(record["date"][:4]) if "date" in record else None

    def characters(self, spans):
        """The offsets in the text that these spans of words cover."""
        words, shift = self.words, self.text_start
        edges = ((words[a].start, words[b - 1].start + len(words[b - 1].form)) for a, b in spans)
        return {at - shift for start, end in edges for at in range(start, end) if at >= shift}

    def has_term(self, term):
        return bool(Words(re.split("[ -]", term), loosest=Separator.SPACE).spans(self))


def fits(typed, word):
    if typed.startswith("="):
        return word.form.lower() == typed[1:].lower()
    if re.search(r"[*$?]", typed):
        return fnmatchcase(spelling(word.form), spelling(typed).replace("$", "*"))
    return word.key == PT.normaliser.key(typed)


class Placed:
    """`ways` gives each occurrence: its start, its end, and the spans to mark for it."""

    def spans(self, passage):
        return {(start, end) for start, end, _ in self.ways(passage)}

    def matches(self, passage):
        return bool(self.ways(passage))

    def marks(self, passage):
        return {span for *_, marked in self.ways(passage) for span in marked}


@dataclass
class Words(Placed):
    typed: list
    zone: str = ""
    loosest: Separator = Separator.PAUSE

    def __str__(self):
        text = " ".join(self.typed)
        is_bare = text not in MINOR and len(self.typed) == 1
        return f"{self.zone}:" * bool(self.zone) + (text if is_bare else f'"{text}"')

    def ways(self, passage):
        found, size = [], len(self.typed)
        for start in range(len(passage.words) - size + 1):
            words = passage.words[start : start + size]
            zone = "title" if words[0].start < passage.text_start else "text"
            is_joined = all(word.separator <= self.loosest for word in words[1:])
            if all(map(fits, self.typed, words)) and is_joined and self.zone in ("", zone):
                found.append((start, start + size, [(start, start + size)]))
        return found


@dataclass
class Either(Placed):
    left: Placed
    right: Placed

    def __str__(self):
        return f"({self.left} OU {self.right})"

    def ways(self, passage):
        return self.left.ways(passage) + self.right.ways(passage)


@dataclass
class Near(Placed):
    left: Placed
    operator: str
    distance: int
    right: Placed

    def __str__(self):
        return f"({self.left} {self.operator}{self.distance} {self.right})"

    def ways(self, passage):
        left, right = self.left.ways(passage), self.right.ways(passage)
        pairs = [(a, b) for a in left for b in right]
        if self.operator not in ("ADJ", "pre/"):
            pairs += [(b, a) for a, b in pairs]
        return [
            (start, end, marked + more)
            for (start, gap_start, marked), (gap_end, end, more) in pairs
            if 0 <= gap_end - gap_start < self.distance
            and (self.distance > 1 or passage.words[gap_end].separator < Separator.BREAK)
        ]


@dataclass
class Condition:
    text: str
    matches: object

    def __str__(self):
        return self.text

    def marks(self, passage):
        return set()


@dataclass
class Boolean:
    left: object
    operator: str
    right: object

    def __str__(self):
        return f"({self.left}{self.operator}{self.right})"

    @property
    def excludes(self):
        return self.operator.strip() in ("NÃO", "AND NOT", "-")

    def matches(self, passage):
        left, right = self.left.matches(passage), self.right.matches(passage)
        if self.operator.strip() in ("OU", "OR"):
            return left or right
        return left and right != self.excludes

    def marks(self, passage):
        return self.left.marks(passage) | (set() if self.excludes else self.right.marks(passage))


def random_record(rng, id_):
    gaps = [" "] * 9 + [", ", ". ", "-", "; ", "; "]
    words = rng.choices(CONTENT + MINOR, k=rng.randint(1, 16))
    record = {
        "id": id_,
        "title": " ".join(rng.choices(CONTENT, k=rng.randint(1, 2))),
        "text": "".join(word + rng.choice(gaps) for word in words).strip(" -"),
        "type": rng.choice(TYPES),
        "tags": rng.sample("xyz", rng.randint(0, 2)),
    }
    return record | ({"date": f"{rng.choice(YEARS)}-06-21"} if rng.random() < 0.8 else {})


def random_words(rng):
    typed = rng.choices(CONTENT * 2 + MINOR + PATTERNS, k=rng.choice([1, 1, 1, 2, 2, 3]))
    if len(typed) == 1 and typed[0] in CONTENT and rng.random() < 0.2:
        typed = [f"={typed[0]}"]
    return Words(typed, rng.choice(["", "", "", "", "title", "text"]))


def random_placed(rng, depth):
    if not depth or rng.random() < 0.4:
        return random_words(rng)
    left, right = random_placed(rng, depth - 1), random_placed(rng, depth - 1)
    if rng.random() < 0.3:
        return Either(left, right)
    operator = rng.choice(["ADJ", "PROX", "NEAR/", "w/", "pre/"])
    return Near(left, operator, rng.randint(1, 6), right)


def random_condition(rng):
    """As typed in a query, and with `=` for its colon, as a filter."""
    type_, tag, (first, last) = rng.choice(TYPES), rng.choice("xyz"), sorted(rng.sample(YEARS, 2))
    conditions = {
        f"tipo:{type_.upper()}": lambda p: p.record["type"] == type_,
        f"tags:{tag}": lambda p: tag in p.record["tags"],
        f"year:{first}..{last}": lambda p: first <= (p.year or 0) <= last,
        f"date:>21/06/{first}": lambda p: (p.year or 0) > first,
        f"data:<={last}-06": lambda p: (p.year or 9999) <= last,
    }
    return Condition(*rng.choice(list(conditions.items())))


def random_query(rng, depth=2):
    if not depth or rng.random() < 0.3:
        return random_condition(rng) if rng.random() < 0.15 else random_placed(rng, 2)
    operator = rng.choice([" E ", " AND ", " ", " OU ", " OR ", " OU ", " NÃO ", " AND NOT ", " -"])
    return Boolean(random_query(rng, depth - 1), operator, random_query(rng, depth - 1))
