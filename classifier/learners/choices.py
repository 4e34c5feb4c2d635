"""The names of the learners, apart from their code, which a search has no time to import."""

LEARNERS = ("logistic", "tree")
