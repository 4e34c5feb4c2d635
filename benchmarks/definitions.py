"""The second paper's experiment: how a tree's error falls as it is shown more non-terms."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold

from benchmarks.data import shared_file
from benchmarks.report import print_table
from lexema import Collection
from lexema.cache import Cache
from lexema.classifier.features import Evidence
from lexema.classifier.rules import read_rules
from lexema.classifier.terms import read_terms, split_token
from lexema.classifier.tree import Tree, grow_tree, head_examples, head_space
from lexema.snapshot import open_snapshot

SPACES = {"Φ": slice(0, 1), "Λ": slice(1, None), "Φ×Λ": slice(None)}
STEPS, FOLDS, REPEATS = 20, 5, 3
SHOWN_STEPS, RULE_STEPS, RULE_DEPTH = (1, 3, 5, 10, 15, 20), (3, 20), 3
PAPER = 0.40, 0.1425  # its error in Λ, with few negatives and with all
PLOT = Path(__file__).parents[1] / "docs" / "images" / "term-definitions.png"


def add_options(parser) -> None:
    parser.add_argument("--syntax-model", metavar="MODEL", help="an Italian spaCy model to add")


def run(options: Namespace) -> None:
    parsers = {"Shallow analysis": ""}
    if options.syntax_model:
        parsers[f"spaCy {Path(options.syntax_model).name}"] = options.syntax_model
    elif options.write:
        raise SystemExit("The page has figures for spaCy too: name a model with --syntax-model.")
    results = {}
    for title, model in parsers.items():
        with TemporaryDirectory() as folder, Collection(folder) as collection:
            collection.configure(syntax_model=model)
            collection.index(shared_file("corpora/it_codice_civile.jsonl"), lang="it")
            snapshot = open_snapshot(Cache(Path(folder)))
            heads, is_term = _classes(snapshot.evidence, snapshot.unaided_ranking.fault)
            results[title] = _report(title, snapshot.evidence, heads, is_term)
    if options.write:
        _plot(results)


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


def _grow(evidence: Evidence, heads: np.ndarray, is_term: np.ndarray, space: str) -> Tree:
    columns, examples = head_examples(evidence, heads)
    return grow_tree(columns[SPACES[space]], examples[:, SPACES[space]], is_term)


def _error(evidence: Evidence, tree: Tree, heads: np.ndarray, is_term: np.ndarray) -> float:
    leaf = tree.leaves(head_space(evidence, heads, list(tree.column.values())), len(heads))
    return np.mean((tree.accepted > tree.rejected)[leaf] != is_term)


def _report(title: str, evidence: Evidence, heads: np.ndarray, is_term: np.ndarray):
    """Print the errors and rules. Returns errors by space and [fold, step], and the majority's."""
    folds = list(_folds(is_term))

    def error(space: str, train: np.ndarray, test: np.ndarray) -> float:
        tree = _grow(evidence, heads[train], is_term[train], space)
        return _error(evidence, tree, heads[test], is_term[test])

    errors = {
        space: np.array([[error(space, t, test) for t in steps.values()] for steps, test in folds])
        for space in SPACES
    }
    majority = min(is_term.mean(), 1 - is_term.mean())
    rows = [
        [
            space,
            *(f"{by_fold[:, step - 1].mean():.1%}" for step in SHOWN_STEPS),
            f"{by_fold[:, -1].std():.1%}",
        ]
        for space, by_fold in errors.items()
    ]
    rows.append(["Majority class", *[f"{majority:.1%}"] * len(SHOWN_STEPS), ""])
    print_table(
        f"{title}: error on {len(heads):,} classes, {is_term.sum():,} of them terms",
        ["Space", *(f"{step}/{STEPS}" for step in SHOWN_STEPS), "SD over folds at the end"],
        rows,
    )
    for space in list(SPACES)[1:]:
        for step in RULE_STEPS:
            train = folds[0][0][step]
            root = read_rules(
                _grow(evidence, heads[train], is_term[train], space), evidence.contexts
            )
            lines = list(root.lines(RULE_DEPTH)) or [root.outcome()]
            print(f"\n{space} at {step}/{STEPS}:\n", "```", *lines, "```", sep="\n")
    return errors, majority


def _plot(results: dict) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(1 + 5 * len(results), 4.4), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for axes, (title, (errors, majority)) in zip(panels, results.items(), strict=True):
        for (space, by_fold), marker in zip(errors.items(), "so^", strict=True):
            axes.plot(range(1, STEPS + 1), by_fold.mean(axis=0), marker=marker, ms=4, label=space)
        axes.axhline(majority, color="grey", linestyle="--", label="Majority class")
        axes.plot((3, STEPS), PAPER, "k*", ms=10, label="The paper's Λ, on its own data")
        axes.set(title=title, xlabel="Twentieths of the non-terms learned from")
        axes.set(xticks=SHOWN_STEPS, ylim=(0, 0.9))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.25)
    panels[0].set_ylabel("Cross-validated error")
    panels[-1].legend()
    PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(PLOT, dpi=110)
