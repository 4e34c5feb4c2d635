"""A decision tree as a learner, over each candidate's features and those of its head word.

The head's are the paper's space Φ×Λ: its frequency, and the shares of its syntactic contexts.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

from lexema.classifier.features.contexts import HEAD_FREQUENCY, shared_columns
from lexema.classifier.features.evidence import Evidence
from lexema.classifier.learners.training_set import TrainingSet, are_enough_for_a_tree
from lexema.corpus.support.arrays import Array

SMALLEST_LEAF, DEEPEST = 5, 8
# A test must save this many bits over all the examples, or it is pruned.
TEST_COST = 6
# Made-up examples in each leaf, at the overall rate of acceptance.
SMOOTHING = 10
LEAF = -1

Column = str | int
"""A feature's name, HEAD_FREQUENCY, or the number of a column of `Contexts`."""


@dataclass(frozen=True)
class Tree:
    """A decision tree in arrays. Node 0 is the root, and a node comes before its children."""

    column: dict[int, Column]  # by inner node: what it tests
    threshold: Array  # by node
    low: Array  # by node: its child for values up to the threshold, or LEAF
    high: Array
    accepted: Array  # by node: the examples that reach it
    rejected: Array

    def leaves(self, values: dict[Column, Array], size: int) -> Array:
        node = np.zeros(size, np.intp)
        for inner, column in self.column.items():
            here = np.flatnonzero(node == inner)
            is_high = values[column][here] > self.threshold[inner]
            node[here] = np.where(is_high, self.high[inner], self.low[inner])
        return node


def head_space(evidence: Evidence, heads: Array, columns: list[Column]) -> dict[Column, Array]:
    """Return these heads' values in those of the columns that belong to Φ×Λ."""
    contexts = [column for column in columns if isinstance(column, int)]
    shares = evidence.contexts.vectors(heads)[:, contexts].T.toarray()
    frequency = (evidence.candidates.profiles.frequency[heads] / evidence.tokens).astype(np.float32)
    return dict(zip([HEAD_FREQUENCY, *contexts], [frequency, *shares], strict=True))


def find_leaves(evidence: Evidence, rows: Array, tree: Tree) -> Array:
    """Return the leaf that each of these candidates reaches."""
    columns, features = list(tree.column.values()), evidence.features(rows)
    values = head_space(evidence, evidence.heads(rows), columns)
    values |= {each: features[str(each)] for each in columns if each not in values}
    return tree.leaves(values, len(rows))


def grow_tree(columns: list[Column], examples: sparse.sparray, is_accepted: Array) -> Tree:
    """Fit and prune a tree. `examples` is by [example, column]."""
    matrix = sparse.csc_array(examples, dtype=np.float32)
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
    # scikit-learn takes values within 1e-7 for equal, as relative frequencies can be.
    scale = np.float32(1 << 16)
    model = DecisionTreeClassifier(
        criterion="entropy",
        max_depth=DEEPEST,
        min_samples_leaf=SMALLEST_LEAF,
        ccp_alpha=TEST_COST / len(is_accepted),
        random_state=0,
    ).fit(matrix * scale, is_accepted)
    nodes = model.tree_
    accepted = np.rint(nodes.value[:, 0] @ model.classes_ * nodes.n_node_samples).astype(int)
    inner = np.flatnonzero(nodes.children_left != LEAF).tolist()
    return Tree(
        {node: columns[nodes.feature[node]] for node in inner},
        nodes.threshold / scale,
        nodes.children_left,
        nodes.children_right,
        accepted,
        nodes.n_node_samples - accepted,
    )


def head_examples(evidence: Evidence, heads: Array) -> tuple[list[Column], sparse.csr_array]:
    """Return the columns of Φ×Λ and their values by [head, column]. Its first column is Φ."""
    vectors = evidence.contexts.vectors(heads)
    contexts = shared_columns(vectors, heads).tolist()
    frequency = sparse.csr_array(head_space(evidence, heads, [])[HEAD_FREQUENCY][:, None])
    examples = sparse.hstack([frequency, vectors[:, contexts]], format="csr")
    return [HEAD_FREQUENCY, *contexts], examples


def learn_tree(evidence: Evidence, rows: Array, is_accepted: Array) -> Tree:
    features = evidence.features(rows)
    names = features.useful_names()
    columns, of_heads = head_examples(evidence, evidence.heads(rows))
    examples = sparse.hstack([of_heads, sparse.csr_array(features.matrix(names))])
    return grow_tree([*columns, *names], examples, is_accepted)


def tree_logits(training: TrainingSet) -> Array:
    """Shift each phrase's base logit by the log-odds of its leaf, relative to the root's."""
    if not are_enough_for_a_tree(training.is_accepted):
        return training.logit.copy()
    tree = learn_tree(training.evidence, training.rows[training.decided], training.is_accepted)
    rate = training.is_accepted.mean()
    odds = (tree.accepted + SMOOTHING * rate) / (tree.rejected + SMOOTHING * (1 - rate))
    leaf = find_leaves(training.evidence, training.rows, tree)
    logits: Array = training.logit + np.log(odds / odds[0])[leaf]
    return logits
