"""The dictionary forms of governing words: a verb's infinitive, a noun's singular."""

import re
import tomllib

from lexema.classifier.lexicon import DATA, load_lexicon
from lexema.corpus.language import Language


class Conjugation:
    """A language's verb endings, from `data/CODE.verbs.toml`. With no file, forms stay as is."""

    def __init__(self, language: Language) -> None:
        path = DATA / f"{language.code}.verbs.toml"
        data = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
        irregular = data.get("irregular", {}).items()
        self._irregular: dict[str, str] = {
            form: lemma for lemma, forms in irregular for form in forms.split()
        }
        self._infinitives: dict[str, list[str]] = {}
        for infinitive, endings in data.get("endings", {}).items():
            for ending in endings.split():
                self._infinitives.setdefault(ending, []).append(infinitive)
        self._is_infinitive = re.compile(data.get("infinitive", "(?!)")).search
        self._longest = max(map(len, self._infinitives), default=0)
        self._known = {*data.get("irregular", ()), *load_lexicon(language.code)}
        self._key = language.normaliser.key

    def infinitive(self, form: str, written: set[str]) -> str:
        """The first guess, by longest ending, that is written in the corpus or in the lexicon."""
        if form in self._irregular or self._is_infinitive(form):
            return self._irregular.get(form, form)
        guesses = [
            form[:cut] + infinitive
            for cut in range(max(len(form) - self._longest, 1), len(form))
            for infinitive in self._infinitives.get(form[cut:], ())
        ]
        attested = next((guess for guess in guesses if guess in written), None)
        return attested or next((g for g in guesses if self._key(g) in self._known), form)
