import pytest


@pytest.fixture
def with_terms(make_collection):
    """Makes a collection of one document a text, whose only validated terms are those given."""

    def make(texts, terms):
        laws = make_collection(**{f"d{n:03}": text for n, text in enumerate(texts)})
        laws.configure(accepted_only=True)
        laws.terms.accept(terms)
        return laws

    return make
