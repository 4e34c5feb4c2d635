"""Writes what a user of one release would have stored, for later releases' tests to open.

Run it once with the release installed, and commit the archive:

    python tests/released/write_archive.py /srv/lexema tests/released/VERSION.zip

The first argument is a new folder to work in. The collection remembers that path, so choose a
neutral one. An archive is never written again.
"""

import json
import shutil
import sys
from pathlib import Path

from whoosh import analysis, fields, index

import lexema
from lexema.indexer import TermField, TermFilter, WordAnalyzer

PASSWORD = "três tristes tigres"
FILES = {
    "lei-7.txt": """LEI Nº 7, DE 18 DE FEVEREIRO DE 2003
Dispõe sobre os crimes militares.
Art. 1º O crime militar é julgado pelo tribunal militar.
Art. 2º O abuso de poder é punido com pena de dois anos.
Art. 3º A deserção em tempo de paz é crime militar.""",
    "lei-9.html": """<meta charset="utf-8"><h1>LEI Nº 9, DE 3 DE MAIO DE 2005</h1>
<p><s>Art. 1º A taxa portuária é semestral.</s></p>
<p>Art. 1º A taxa portuária é anual.</p><p>Art. 2º O cais é bem público.</p>""",
    "lei-11.txt": """LEI Nº 11, DE 9 DE JULHO DE 2008
Art. 1º O concurso público tem prazo de validade.
Art. 2º O concurso público é anunciado em edital.""",
    "rascunho.txt": "Minuta sigilosa sobre o abuso de poder.",
    "acordaos.csv": "Decisão,Relator\n"
    "O furto de energia é crime permanente.,Primeira Turma\n"
    "O processo corre em segredo de justiça.,Segunda Turma\n"
    "O roubo exige grave ameaça.,Primeira Turma\n"
    "A usura é contravenção.,Segunda Turma\n",
}
THESAURUS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> a skos:Concept ; skos:prefLabel "grave ameaça"@pt ; skos:altLabel "intimidação séria"@pt .
"""
LINKS_ONLY = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:b> a skos:Concept ; skos:prefLabel "crime"@pt ; skos:altLabel "delito"@pt .
"""
TEXTS = ["O crime militar é grave.", "Os crimes militares e a ação penal.", "O crime comum."]


def write_collection(folder):
    (folder / "leis").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / "leis" / name).write_text(text, "utf-8")
    with lexema.Collection(folder / "collection") as laws:
        laws.index(folder / "leis", columns={"text": "Decisão"})
        laws.configure(accepted_only=True, learner="tree")

        laws.terms.accept("crime militar", "pena de _ anos", author="ana")
        laws.terms.reject("tempo de paz", author="rui")
        laws.terms.retract(laws.terms.record("bem público", "accepted", author="rui"), author="ana")
        laws.terms.accept("concurso público")
        laws.terms.undo("concurso público")
        laws.terms.import_file(THESAURUS.encode(), name="tesauro.ttl", author="ana")
        laws.terms.import_file(LINKS_ONLY.encode(), name="ligações.ttl", author="ana")

        laws.remove(["rascunho.txt", "acordaos.csv:2"])
        laws.revoke("Lei 11/2008", note="Revogada pela Lei nº 4, de 2025")
        laws.revoke("lei-7.txt#art-3", note="Revogado pela Lei nº 5, de 2025")
        laws.revoke("acordaos.csv:4")
        laws.aliases.add("LCM", "Lei 7/2003")

        laws.accounts.add("ana", PASSWORD)
        token = laws.accounts.issue_token("ana", "portal")
        laws.add("pareceres.csv", "id,texto\np1,A licença ambiental caducou.\np2,a,b\n".encode())
        padding = " Ouve-se de longe." * 40  # so that the text is stored compressed
        laws.add("Nota do ruído", "O ruído noturno pode ser crime militar." + padding)

        laws.backup(folder / "laws.backup")
    (folder / "secrets.json").write_text(json.dumps({"password": PASSWORD, "token": token}))


def write_plugin_index(folder):
    terms = ["crime militar", "ação penal"]
    schema = fields.Schema(
        ready=TermField(terms, stored=True),
        standard=fields.TEXT(analysis.StandardAnalyzer() | TermFilter(terms), stored=True),
        words=fields.TEXT(WordAnalyzer() | TermFilter(terms), stored=True),
    )
    folder.mkdir()
    with index.create_in(folder, schema).writer() as writer:
        for text in TEXTS:
            writer.add_document(**dict.fromkeys(schema.names(), text))


if __name__ == "__main__":
    folder, archive = map(Path, sys.argv[1:])
    write_collection(folder)
    write_plugin_index(folder / "plugin")
    shutil.make_archive(str(archive.with_suffix("")), "zip", folder)
    shutil.rmtree(folder)
