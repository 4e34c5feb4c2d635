import json

import numpy as np

from benchmarks.data import shared_file
from lexema.classifier.features.lexicon import DATA
from lexema.corpus.support import tables
from training import examples
from training.corpora import training_corpora
from training.model import fit_prior

CREDIT = "Trained on EuroVoc © European Union, and on model-labelled phrases."


def main():
    eurovoc = examples.read_eurovoc(shared_file("terms/eurovoc_pt.txt"))
    labels, random = examples.read_labels(), np.random.default_rng(0)
    listed, labelled = [], []
    for name, evidence in training_corpora(shared_file("corpora/br_core.jsonl").parent):
        listed.append(examples.thesaurus_examples(evidence, eurovoc, random))
        labelled.append(examples.labelled_examples(evidence, labels[name]))
    names = examples.feature_names(evidence)
    prior, precision = fit_prior(names, tables.concatenate(listed), tables.concatenate(labelled))
    path = DATA / "pt.prior.json"
    text = json.dumps({"credit": CREDIT} | prior, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text + "\n", "utf-8")
    print(f"Wrote {path}. Of the held-out labelled phrases it predicts, {precision:.0%} are terms.")


if __name__ == "__main__":
    main()
