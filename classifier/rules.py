"""A learned tree as nested rules that people can read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING

from lexema.classifier.conditions import context_test, feature_test
from lexema.classifier.contexts import Contexts

if TYPE_CHECKING:
    from lexema.classifier.tree import Tree


@dataclass(frozen=True)
class Rule:
    """A node of the tree."""

    node: int
    condition: str  # a Message that says what leads here from the node above; empty at the root
    accepted: int  # of the decisions that get here
    rejected: int
    verdict: str  # "term" if most were accepted, else "non-term"
    branches: list["Rule"] = field(default_factory=list)  # two, or none at a leaf

    def path_to(self, node: int) -> list["Rule"]:
        """The rules from this one down to that node; none if it is not below."""
        below = [step for branch in self.branches for step in branch.path_to(node)]
        return [self, *below] if below or self.node == node else []

    def outcome(self) -> str:
        return f"{self.verdict} ({self.accepted:,} accepted, {self.rejected:,} rejected)"

    def lines(self, depth: float = inf) -> Iterator[str]:
        """The rules under this one, indented as in the paper, down to some depth."""
        for branch in self.branches:
            if branch.branches and depth > 1:
                yield branch.condition
                yield from (f"|   {line}" for line in branch.lines(depth - 1))
            else:
                yield f"{branch.condition}: {'…' if branch.branches else branch.outcome()}"


def read_rules(tree: "Tree", contexts: Contexts, node: int = 0, condition: str = "") -> Rule:
    branches = []
    if node in tree.column:
        column, threshold = tree.column[node], tree.threshold.item(node)
        low, high = (
            feature_test(column, threshold)
            if isinstance(column, str)
            else context_test(*contexts.name(column), threshold)
        )
        sides = (tree.high.item(node), high), (tree.low.item(node), low)
        branches = [read_rules(tree, contexts, *side) for side in sides]
    accepted, rejected = tree.accepted.item(node), tree.rejected.item(node)
    verdict = "term" if accepted > rejected else "non-term"
    return Rule(node, condition, accepted, rejected, verdict, branches)
