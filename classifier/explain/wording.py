"""Sentences that a page can translate, and the classifier's faults and contexts in words."""

from collections.abc import Callable, Mapping

from lexema.classifier.features.contexts import Relation
from lexema.classifier.scoring.base_ranking import NOT_A_PHRASE, VARIANT

HEAD_FREQUENCY = "head_frequency"  # the space Φ
NOT_EXTRACTED = "is not among the extracted candidates"
RELATIONS = {
    Relation.SUBJECT: "subject of",
    Relation.OBJECT: "object of",
    Relation.VERB_MODIFIER: "prepositional modifier of the verb",
    Relation.NOUN_MODIFIER: "prepositional modifier of the noun",
}
# By the fault's name.
FAULTS = {
    NOT_EXTRACTED: "It is not among the extracted candidates.",
    NOT_A_PHRASE: "It has a gap, or has a number or a function word at one end.",
    VARIANT: "It is a rarer variant of another term.",
    "holds a verb": "It contains a verb.",
    "has no noun for a head": "Its main word is not a noun.",
    "has an adverb at its edge": "It starts or ends with an adverb.",
    "points at other text": "It refers to other text.",
    "names a part of the text": "It names a part of the text.",
    "is a date or a quantity": "It is a date or a quantity.",
    "is a person's name": "It is a person's name.",
    "opens with the adjective of another noun": "Its first word describes the noun before it.",
    "ends in a participle that leads on": "It ends in a participle that needs a complement.",
    "is cut short": "It is only a piece of a longer phrase.",
    "is part of a longer name": "It is part of a longer name.",
    "is only ever numbered": "A number nearly always follows it.",
}


class Message(str):
    """An English sentence that keeps its template and values, so that it can be translated."""

    template: str
    values: Mapping[str, str | float]

    def worded(self, translate: Callable[[str], str], number: Callable[[float], str]) -> str:
        """In the language that `translate` gives templates in, and that `number` writes."""

        def word(value: str | float) -> str:
            if isinstance(value, Message):
                return value.worded(translate, number)
            return value if isinstance(value, str) else number(value)

        return translate(self.template) % {name: word(each) for name, each in self.values.items()}


def say(template: str, **values: str | float) -> Message:
    shown = {name: v if isinstance(v, str) else write_number(v) for name, v in values.items()}
    message = Message(template % shown)
    message.template, message.values = template, values
    return message


def write_number(number: float) -> str:
    return f"{number:,f}".rstrip("0").rstrip(".")


def context_wording(relation: Relation, lemma: str) -> str:
    return f"{RELATIONS[relation]} “{lemma}”"
