"""The second paper's experiment: how a tree's error falls as it is shown more non-terms."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold

from benchmarks.data import shared_file
from benchmarks.pages import DOCS
from benchmarks.report import print_table, print_text
from lexema import Collection
from lexema.classifier.explain.explanation import read_rules
from lexema.classifier.features.evidence import Evidence
from lexema.classifier.learners.tree import Tree, grow_tree, head_examples, head_space
from lexema.classifier.terms.term import read_terms, split_token
from lexema.derived.cache import Cache
from lexema.derived.snapshot import open_snapshot

SPACES = {"Φ": slice(0, 1), "Λ": slice(1, None), "Φ×Λ": slice(None)}
STEPS, FOLDS, REPEATS = 20, 5, 3
SHOWN_STEPS, RULE_STEPS, RULE_DEPTH = (1, 3, 5, 10, 20), (3, 20), 2
PAPER = {3: 0.40, 20: 0.1425}  # by step: its error in Λ
PLOT = DOCS / "images" / "term-definitions.png"


@dataclass(frozen=True)
class Experiment:
    is_term: np.ndarray  # by class
    errors: dict[str, np.ndarray]  # by space, then [fold, step]
    rules: dict[int, list[str]]  # by step: the top of the first fold's tree in Λ

    @property
    def majority_error(self) -> float:
        return min(self.is_term.mean(), 1 - self.is_term.mean())


def add_options(parser) -> None:
    parser.add_argument("--syntax-model", metavar="MODEL", help="an Italian spaCy model to add")


def run(options: Namespace) -> None:
    if options.write and not options.syntax_model:
        raise SystemExit(
            "docs/benchmarks.md has figures for spaCy too, and is left as it is. "
            "Name an Italian model with --syntax-model, or let `make bench` fetch one."
        )
    # First, so that a model that does not load stops the run at once.
    parsed = {"spaCy": _experiment(options.syntax_model)} if options.syntax_model else {}
    results = {"shallow": _experiment(""), **parsed}
    _report(results)
    if options.write:
        _plot(results)


def _experiment(model: str) -> Experiment:
    with TemporaryDirectory() as folder, Collection(folder) as collection:
        collection.configure(syntax_model=model)
        collection.index(shared_file("corpora/it_codice_civile.jsonl"), lang="it")
        snapshot = open_snapshot(Cache(Path(folder)))
        evidence = snapshot.evidence
        heads, is_term = _classes(evidence, snapshot.base_ranking.fault)
        errors, rules = {space: np.zeros((FOLDS * REPEATS, STEPS)) for space in SPACES}, {}
        for fold, (steps, test) in enumerate(_folds(is_term)):
            for step, train in steps.items():
                trees = _grow(evidence, heads[train], is_term[train])
                for space, tree in trees.items():
                    errors[space][fold, step - 1] = _error(
                        evidence, tree, heads[test], is_term[test]
                    )
                if fold == 0 and step in RULE_STEPS:
                    root = read_rules(trees["Λ"], evidence.contexts)
                    rules[step] = list(root.lines(RULE_DEPTH)) or [root.outcome()]
    return Experiment(is_term, errors, rules)


def _classes(evidence: Evidence, fault: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The heads of the sound candidates; and whether each heads a thesaurus entry in the corpus."""
    candidates = evidence.candidates
    entries = shared_file("terms/eurovoc_it.txt").read_text("utf-8").splitlines()
    spelt = (split_token(each.token) for each in read_terms(entries, evidence.language))
    used = (keys for keys in spelt if len(keys) == 1 or candidates.find(keys) is not None)
    listed = {candidates.words.find(keys[0]) for keys in used} - {None}
    heads = np.unique(evidence.heads(np.flatnonzero(fault == 0)))
    return heads, np.isin(heads, list(listed))


def _folds(is_term: np.ndarray) -> Iterator[tuple[dict[int, np.ndarray], np.ndarray]]:
    """By step, the training classes: all of the fold's terms, and ever more of its non-terms."""
    random = np.random.default_rng(0)
    splits = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
    for train, test in splits.split(is_term, is_term):
        terms, others = train[is_term[train]], random.permutation(train[~is_term[train]])
        sizes = {step: len(others) * step // STEPS for step in range(1, STEPS + 1)}
        yield {step: np.append(terms, others[:size]) for step, size in sizes.items()}, test


def _grow(evidence: Evidence, heads: np.ndarray, is_term: np.ndarray) -> dict[str, Tree]:
    columns, examples = head_examples(evidence, heads)
    return {
        space: grow_tree(columns[part], examples[:, part], is_term)
        for space, part in SPACES.items()
    }


def _error(evidence: Evidence, tree: Tree, heads: np.ndarray, is_term: np.ndarray) -> float:
    leaf = tree.leaves(head_space(evidence, heads, list(tree.column.values())), len(heads))
    return np.mean((tree.accepted > tree.rejected)[leaf] != is_term)


def _report(results: dict[str, Experiment]) -> None:
    def row(name: str, by_fold: np.ndarray) -> list[str]:
        means = (f"{by_fold[:, step - 1].mean():.1%}" for step in SHOWN_STEPS)
        return [name, *means, f"{by_fold[:, -1].std():.1%}"]

    shallow = results["shallow"]
    print_table(
        f"Error on {len(shallow.is_term):,} classes, {shallow.is_term.sum():,} of them terms",
        ["Space", *(f"{step}/{STEPS}" for step in SHOWN_STEPS), f"Deviation at {STEPS}/{STEPS}"],
        [
            row("Φ", shallow.errors["Φ"]),
            *(
                row(f"{space}, {parser}", result.errors[space])
                for space in list(SPACES)[1:]
                for parser, result in results.items()
            ),
            ["Majority class", *[f"{shallow.majority_error:.1%}"] * len(SHOWN_STEPS), ""],
            [
                "The paper's Λ",
                *(f"{100 * PAPER[s]:g}%" if s in PAPER else "" for s in SHOWN_STEPS),
                "",
            ],
        ],
    )
    for step, lines in shallow.rules.items():
        print_text(f"The first fold's top rules in Λ at {step}/{STEPS}, with the shallow analysis:")
        print_text("\n".join(["```", *lines, "```"]))


def _plot(results: dict[str, Experiment]) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(1 + 5 * len(results), 4.4), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for axes, (parser, result) in zip(panels, results.items(), strict=True):
        for (space, by_fold), marker in zip(result.errors.items(), "so^", strict=True):
            axes.plot(range(1, STEPS + 1), by_fold.mean(axis=0), marker=marker, ms=4, label=space)
        axes.axhline(result.majority_error, color="grey", linestyle="--", label="Majority class")
        axes.plot(
            list(PAPER), list(PAPER.values()), "k*", ms=10, label="The paper's Λ, on its own data"
        )
        axes.set(title=f"Contexts: {parser}", xlabel="Twentieths of the non-terms learned from")
        axes.set(xticks=(*SHOWN_STEPS, 15), ylim=(0, 0.9))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.25)
    panels[0].set_ylabel("Cross-validated error")
    panels[-1].legend()
    figure.savefig(PLOT, dpi=110)
