"""What the decisions so far say a term is, and the evidence on one term."""

from dataclasses import dataclass, field, replace

import numpy as np

from lexema.classifier.features import Evidence
from lexema.classifier.learning import (
    FEWEST_OF_EACH,
    are_enough_for_a_tree,
    decided_phrases,
    load_learners,
)
from lexema.classifier.ranking import Ranking
from lexema.classifier.reasons import Reason, find_reasons
from lexema.classifier.rules import Rule, read_rules
from lexema.classifier.terms import Status, Term, TypedTerm, split_token
from lexema.classifier.validation import Validation
from lexema.classifier.wording import FAULTS, NOT_EXTRACTED, Message, context_wording, say
from lexema.corpus.tokens import Join

CONTEXTS_SHOWN = 8


@dataclass(frozen=True)
class Definition:
    """The tree that the decisions on extracted phrases give."""

    accepted: int
    rejected: int
    tree: Rule | None
    note: str  # why there are no rules, if there are none


@dataclass(frozen=True)
class Context:
    relation: str  # subject, object, verb_modifier or noun_modifier
    lemma: str
    share: float
    wording: str


@dataclass(frozen=True)
class Head:
    word: str
    frequency: int  # in any phrase, or bare
    contexts: list[Context]


@dataclass(frozen=True)
class Explanation:
    """A term that is not an extracted phrase has a fault, and no evidence."""

    term: str
    frequency: int
    score: float
    status: Status | None
    fault: str | None  # what keeps it from being predicted
    unaided_score: float | None = None  # before any decision
    reasons_for: list[Reason] = field(default_factory=list)
    reasons_against: list[Reason] = field(default_factory=list)
    head: Head | None = None
    path: list[Rule] = field(default_factory=list)  # under the root, without their branches
    note: str = ""  # why there is no path, if the tree is the cause

    def fault_sentence(self) -> Message | None:
        return say(FAULTS[self.fault]) if self.fault else None


def learn_definition(evidence: Evidence, validation: Validation) -> Definition:
    return _define(evidence, validation)[0]


def explain_term(
    term: Term, typed: TypedTerm, evidence: Evidence, unaided: Ranking, validation: Validation
) -> Explanation:
    row = evidence.candidates.find(split_token(typed.token))
    if row is None or typed.loosest_join > Join.SPACE:
        return Explanation(**vars(term), fault=NOT_EXTRACTED)
    bare = Explanation(**vars(term), fault=unaided.faults[unaided.fault.item(row)] or None)
    if row >= evidence.phrases:
        return bare
    reasons = find_reasons(evidence, unaided, row)
    definition, path = _define(evidence, validation, row)
    return replace(
        bare,
        unaided_score=unaided.scores(np.array([row]))[0],
        reasons_for=[each for each in reasons if each.effect > 0],
        reasons_against=[each for each in reasons if each.effect < 0],
        head=_describe_head(evidence, row),
        path=[replace(step, branches=[]) for step in path[1:]],
        note=definition.note,
    )


def _define(
    evidence: Evidence, validation: Validation, row: int | None = None
) -> tuple[Definition, list[Rule]]:
    """The definition, and the path that the candidate `row`, if any, takes through it."""
    decided = decided_phrases(evidence, validation.decisions, validation.decided_rows.values())
    is_accepted = np.fromiter(decided.values(), bool)
    accepted, rejected = int(is_accepted.sum()), int((~is_accepted).sum())
    counts = f"{accepted:,} accepted and {rejected:,} rejected"
    if not are_enough_for_a_tree(is_accepted):
        note = (
            f"Too few decisions for a tree: it needs {FEWEST_OF_EACH} accepted and"
            f" {FEWEST_OF_EACH} rejected candidates, and has {counts}."
        )
        return Definition(accepted, rejected, None, note), []
    load_learners()
    from lexema.classifier.tree import find_leaves, learn_tree

    tree = learn_tree(evidence, np.fromiter(decided, np.int64), is_accepted)
    root = read_rules(tree, evidence.contexts)
    note = "" if root.branches else f"No rule yet tells apart the {counts} candidates."
    path = [] if row is None else root.path_to(find_leaves(evidence, np.array([row]), tree).item())
    return Definition(accepted, rejected, root, note), path


def _describe_head(evidence: Evidence, row: int) -> Head:
    candidates, word = evidence.candidates, evidence.heads(np.array([row])).item()
    contexts = [
        Context(relation.name.lower(), lemma, share, context_wording(relation, lemma))
        for relation, lemma, share in evidence.contexts.commonest(word, CONTEXTS_SHOWN)
    ]
    form = candidates.form[row][candidates.word[row] == word].item(0)
    return Head(candidates.forms[form], candidates.profiles.frequency.item(word), contexts)
