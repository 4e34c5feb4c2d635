"""The tree that the decisions so far give."""

from flask import render_template

from lexema.classifier.learning import FEWEST_OF_EACH
from lexema.web.context import collection
from lexema.web.workbench.bench import blueprint


@blueprint.get("/tree")
def tree() -> str:
    definition = collection().terms.explain()
    return render_template("workbench/tree.html", definition=definition, fewest=FEWEST_OF_EACH)
