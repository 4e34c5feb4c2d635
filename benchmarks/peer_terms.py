"""The peers for ranking terms. Both are given Lexema's list of the language's function words."""

from collections import Counter

from benchmarks.peer_phrases import learn_phrases
from benchmarks.term_scoring import clauses, fold_term
from lexema.corpus.text.language import load_language


def stop_list(lang):
    lists = load_language(lang).data["function_words"].values()
    return frozenset(word.strip("'") for words in lists for word in words.split())


def frequency_peer(texts, function_words):
    """Phrases of 2 to 6 words with no function word at either end, commonest first."""
    counts = Counter(
        " ".join(words[start:end])
        for words in clauses(texts)
        for start in range(len(words))
        if words[start] not in function_words and words[start].isalpha()
        for end in range(start + 2, min(start + 6, len(words)) + 1)
        if words[end - 1] not in function_words and words[end - 1].isalpha()
    )
    return by_frequency(counts)


def gensim_peer(texts, function_words):
    """What two passes of gensim's Phrases join, commonest first."""
    sentences = clauses(texts)
    first, second = learn_phrases(sentences, function_words)
    counts = Counter(
        word for sentence in second[first[sentences]] for word in sentence if "_" in word
    )
    return by_frequency(counts)


def by_frequency(counts):
    """Inflections count together, and the shorter phrase wins a tie: both help the peers."""
    folded = Counter()
    for phrase, count in counts.items():
        folded[fold_term(phrase)] += count
    return [" ".join(term) for term in sorted(folded, key=lambda term: (-folded[term], len(term)))]
