import json
import pickle
from dataclasses import asdict, astuple, replace
from gettext import NullTranslations
from pathlib import PurePosixPath

import pytest

from lexema.corpus.documents import Problem
from lexema.corpus.errors import InputError
from lexema.corpus.messages import _, dump, join, load, message_of, ngettext, render


class Shouting(NullTranslations):
    def gettext(self, message):
        return message.replace("row", "ROW").replace("no text", "NO TEXT")

    def ngettext(self, singular, plural, count):
        return (singular if count == 1 else plural).replace("file", "FILE")


class UnpicklableError(Exception):
    def __init__(self, one, two):
        super().__init__(f"{one} {two}")


PLACE = _("%(place)s, row %(number)d", place=PurePosixPath("100%.csv"), number=1200)
FILES = ngettext("%(num)s file", "%(num)s files", 1200)
CAUSE = join("; ", [InputError(_("no text")), FILES, UnpicklableError("no", "text")])
PROBLEM = Problem(PLACE, CAUSE)


@pytest.mark.parametrize(
    "carry",
    [
        lambda problem: pickle.loads(pickle.dumps(problem)),
        lambda problem: Problem(*astuple(problem)),
        lambda problem: Problem(**asdict(problem)),
        replace,
        lambda problem: Problem(*load(json.loads(json.dumps(dump(astuple(problem)))))),
        lambda problem: Problem(**load(json.loads(json.dumps(dump(asdict(problem)))))),
    ],
)
def test_a_problem_can_be_translated_wherever_it_has_been(carry):
    problem = carry(PROBLEM)
    assert str(problem) == "100%.csv, row 1200: no text; 1,200 files; no text"
    assert render(problem.message, Shouting()) == (
        "100%.csv, ROW 1200: NO TEXT; 1,200 FILEs; no text"
    )


def test_plain_strings_are_stored_as_they_are():
    stored = [["a.txt", "the file has no text"]]
    assert dump(stored) == load(stored) == stored


def test_an_error_gives_up_its_message():
    assert message_of(InputError(FILES)) is FILES
    assert message_of(OSError(2, "Gone")) == "[Errno 2] Gone"
