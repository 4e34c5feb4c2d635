"""The names of the learners. They are kept apart so that reading settings loads no learner."""

LEARNERS = ("logistic", "tree")
