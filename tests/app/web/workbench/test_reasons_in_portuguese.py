from lexema.classifier.explain import conditions
from lexema.classifier.features.contexts import Relation
from lexema.web.i18n import translate


def test_numbers_are_written_in_portuguese_and_the_texts_words_are_kept(app):
    _, rule = conditions.context_test(Relation.OBJECT, "Its first word", 0.0125001)
    _, count = conditions.feature_test("last_log_frequency", 7.09)
    with app.test_request_context("/?lang=pt"):
        assert (
            translate(rule)
            == "O núcleo é objeto de “Its first word” em mais de 1,3% das ocorrências"
        )
        assert translate(count) == "A última palavra ocorre pelo menos 1\u202f200 vezes"
