import json
import pickle
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import lexema
from lexema.cli import main
from lexema.corpus.documents import Document
from lexema.corpus.segments.corpus import build_corpus
from lexema.corpus.segments.language_check import UNKNOWN, foreign_documents
from lexema.corpus.support.workers import open_workers
from lexema.corpus.text.language import built_in_codes, load_language
from lexema.corpus.text.tokens import read_words

SAMPLE = Path(__file__).parents[3] / "sample_corpus"
# By code: pairs that are one word, pairs that are not, a term, and a text that uses it.
LANGUAGES = {
    "pt": (
        "lei/leis ação/ações penal/penais homem/homens",
        "militar/militante país/pais",
        "contrato de trabalho",
        "O contrato de trabalho é celebrado por escrito. A lei não admite que um menor assine o"
        " contrato de trabalho, nem que os pais o façam em seu nome. Com a morte do empregador ou"
        " o fecho da empresa, cessam os contratos de trabalho. Cabe ao juiz decidir dos créditos.",
    ),
    "en": (
        "law/laws party/parties tax/taxes child/children witness/witnesses court/court's",
        "new/news good/goods",
        "employment contract",
        "The employment contract must be in writing. A minor may not sign an employment contract,"
        " and the parents cannot do so for him. When the employer dies, all of the employment"
        " contracts end. The court shall decide on the claims that remain.",
    ),
    "es": (
        "ley/leyes acción/acciones juez/jueces penal/penales parte/partes",
        "caso/casa pena/penal",
        "contrato de trabajo",
        "El contrato de trabajo se celebra por escrito. La ley no admite que un menor firme el"
        " contrato de trabajo, ni que sus padres lo hagan en su nombre. Con la muerte del patrono y"
        " el cierre del negocio, cesan los contratos de trabajo. El juez decide sin demora y con"
        " una sola audiencia.",
    ),
    "fr": (
        "loi/lois tribunal/tribunaux bureau/bureaux pénale/pénales travail/travaux",
        "cour/cours droit/droite",
        "contrat de travail",
        "Le contrat de travail est conclu par écrit. La loi ne permet pas qu'un mineur signe le"
        " contrat de travail, ni que ses parents le fassent pour lui. Avec la mort de l'employeur"
        " et la fin du commerce cessent les contrats de travail. Le juge statue sur les créances.",
    ),
    "it": (
        "legge/leggi contratto/contratti azione/azioni giuridico/giuridici",
        "pena/penale lavoro/lavoratore",
        "contratto di lavoro",
        "Il contratto di lavoro è concluso per iscritto. La legge non ammette che un minore firmi"
        " il contratto di lavoro, né che i genitori lo facciano per lui. Con la morte"
        " dell'imprenditore cessano i contratti di lavoro. Il giudice decide sui crediti.",
    ),
}
GERMAN = (
    "Der Arbeitsvertrag wird schriftlich geschlossen und von beiden Seiten unterschrieben, wenn"
    " nicht ein Gesetz etwas anderes bestimmt oder die Parteien sich anders geeinigt haben. "
) * 6


def keys(text, lang):
    return [word.key for word in read_words(text, load_language(lang))]


def foreign(lang, **texts):
    documents = [Document(*each) for each in texts.items()]
    with open_workers(0) as workers:
        return foreign_documents(build_corpus(documents, load_language(lang), workers))


@pytest.mark.parametrize("lang", built_in_codes())
def test_plurals_join_and_distinct_words_stay_apart(lang):
    same, different = (
        {pair: len(set(keys(pair, lang))) for pair in pairs.split()}
        for pairs in LANGUAGES[lang][:2]
    )
    assert same == dict.fromkeys(same, 1)
    assert different == dict.fromkeys(different, 2)


@pytest.mark.parametrize("lang", built_in_codes())
def test_a_plain_term_comes_first(lang):
    *_, term, text = LANGUAGES[lang]
    [first] = lexema.extract(text, lang=lang, limit=1)
    assert (first.term, first.frequency) == (term, 3)


@pytest.mark.parametrize(
    ("lang", "text", "noun"),
    [("fr", "l’État", "état"), ("it", "dell'atto", "atto"), ("pt", "d'água", "água")],
)
def test_an_elided_word_is_a_function_word_of_its_own(lang, text, noun):
    elided, *rest = keys(text, lang)
    assert load_language(lang).is_function_word(elided)
    assert rest == keys(noun, lang)


@pytest.mark.parametrize(
    ("lang", "text"),
    [("el", "σύμβαση εργασίας"), ("ru", "трудовой договор"), ("hi", "सर्वोच्च न्यायालय")],
)
def test_other_scripts_are_cut_at_spaces_only(lang, text):
    assert [word.form for word in read_words(text, load_language(lang))] == text.split()
    assert keys(text.upper(), lang) == keys(text, lang)
    [found] = lexema.extract(f"{text}। {text}.", lang=lang, limit=1)
    assert (found.term, found.frequency) == (text, 2)


@pytest.mark.parametrize("code", ["", "portuguese", "../pt", "p1", "pt-"])
def test_a_malformed_code_is_refused(code):
    with pytest.raises(lexema.UsageError, match="two or three letters"):
        load_language(code)


def test_inferred_function_words_depend_on_the_documents_alone(tmp_path):
    def language(collection):
        return collection._workspace.snapshot().corpus.language

    docs = tmp_path / "docs"
    shutil.copytree(SAMPLE / "pareceres", docs / "b")
    (docs / "german.txt").write_text(GERMAN * 9, "utf-8")
    with lexema.Collection(tmp_path / "old") as old, lexema.Collection(tmp_path / "new") as new:
        old.index(docs, lang="gl")
        at_first = language(old).inferred
        (docs / "german.txt").unlink()
        shutil.copytree(SAMPLE / "leis", docs / "a")
        old.index()
        [warning] = new.index(docs, lang="gl").warnings
        assert "not built in" in warning
        assert language(old).inferred == language(new).inferred != at_first
        assert old.terms.list() == new.terms.list()
        assert "crime militar" in [each.term for each in old.suggest("crime")]
        sent_to_a_worker = pickle.loads(pickle.dumps(language(old)))
    assert all(map(sent_to_a_worker.is_function_word, ["de", "a", "o", "que", "em", "para", "por"]))
    assert not any(map(sent_to_a_worker.is_function_word, ["und", "crime", "pena", "contrato"]))
    assert not load_language("gl").is_function_word("de")


@pytest.mark.parametrize("lang", built_in_codes())
def test_each_other_language_is_told_from_the_collections(lang):
    texts = {code: row[-1] * 2 for code, row in LANGUAGES.items()}
    expected = {code: [code] for code in texts if code != lang} | {UNKNOWN: ["german"]}
    assert foreign(lang, **texts, german=GERMAN) == expected


def test_tables_short_records_and_quotations_pass():
    assert not foreign(
        "pt",
        codes="ES 12\nAL 15\nSU 3\nEL 9\n" * 30,
        cells="arroz polido\nfeijão preto\nmilho\n" * 60,
        listed="arroz polido, feijão preto, milho, " * 60,
        short="The end of the matter",
        quoting=LANGUAGES["pt"][-1] * 3 + LANGUAGES["en"][-1],
        empty="",
    )


def test_real_collections_raise_no_alarm(br_core, shared):
    assert br_core.status().warnings == []
    lines = (shared / "corpora" / "pt_codes.jsonl").read_text("utf-8").splitlines()
    assert not foreign("pt", **{str(n): json.loads(line)["text"] for n, line in enumerate(lines)})


def test_commands_warn_once_and_succeed(tmp_path):
    (docs := tmp_path / "docs").mkdir()
    for number in range(5):
        (docs / f"{number}.txt").write_text(f"{number} {LANGUAGES['en'][-1]}")
    runner = CliRunner(env={"LEXEMA_COLLECTION": str(tmp_path / "collection")})
    for command in ["index", str(docs)], ["status"], ["extract", str(docs), "--json"]:
        result = runner.invoke(main, command)
        [warning] = result.stderr.splitlines()
        assert result.exit_code == 0
        assert "5 documents (0.txt, 1.txt, 2.txt, …)" in warning
        assert "--lang en" in warning
    runner.invoke(main, ["remove", "0.txt"])
    assert "4 documents (1.txt" in runner.invoke(main, ["status"]).stderr
    assert not runner.invoke(main, ["index", "--lang", "en"]).stderr


def test_a_language_file_is_found_by_a_code_of_two_or_three_letters(monkeypatch, tmp_path):
    for name in "pt", "tet", "pt.law", "tet.law":
        (tmp_path / f"{name}.toml").touch()
    monkeypatch.setattr("lexema.corpus.text.language.LANGUAGE_FILES", tmp_path)
    assert built_in_codes.__wrapped__() == ("pt", "tet")
