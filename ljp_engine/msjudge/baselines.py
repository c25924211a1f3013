"""TF-IDF with logistic regression, the baseline that every score stands beside."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from ljp_engine.msjudge.arrays import Ints
from ljp_engine.msjudge.cases import UNLABELLED, Case, as_classes, case_of_claim, fact_labels, outcome_labels

FOLDS = 5
MAX_CASES = 20_000


def tf_idf(train: Sequence[Case], test: Sequence[Case]) -> tuple[Ints, Ints]:
    """The test cases' outcomes and [cases, facts], from the words of the debate and, apart, of the claim."""
    train = train[:: len(train) // MAX_CASES + 1]
    debate, claim = (TfidfVectorizer(analyzer=list, sublinear_tf=True) for _ in range(2))
    said = debate.fit_transform(_debates(train)), debate.transform(_debates(test))
    asked = claim.fit_transform(_claims(train)), claim.transform(_claims(test) or [("",)])
    claims = case_of_claim(train), case_of_claim(test)
    both = [sparse.hstack([s[c], a[: len(c)]], format="csr") for s, a, c in zip(said, asked, claims, strict=True)]
    facts = [_classify(said[0], labels, said[1]) for labels in as_classes(fact_labels(train)).T]
    return _classify(both[0], outcome_labels(train), both[1]), np.stack(facts, axis=1)


def cross_validated_tf_idf(cases: Sequence[Case]) -> tuple[Ints, Ints]:
    """For when the model's own training cases are not at hand: each fifth is predicted from the rest."""
    folds = KFold(FOLDS).split(np.arange(len(cases)))
    outcomes, facts = zip(*(tf_idf(*([cases[i] for i in part] for part in fold)) for fold in folds), strict=True)
    return np.concatenate(outcomes), np.concatenate(facts)


def _debates(cases: Sequence[Case]) -> list[tuple[str, ...]]:
    return [("", *chain.from_iterable(utterance.words for utterance in case.utterances)) for case in cases]


def _claims(cases: Sequence[Case]) -> list[tuple[str, ...]]:
    return [("", *claim.words) for case in cases for claim in case.claims]


def _classify(train: sparse.csr_matrix, labels: Ints, test: sparse.csr_matrix) -> Ints:
    known = np.flatnonzero(labels != UNLABELLED)
    if len(set(labels[known])) < 2 or not test.shape[0]:
        return np.full(test.shape[0], labels.max(initial=0))
    model = LogisticRegression(class_weight="balanced", max_iter=300).fit(train[known], labels[known])
    return np.asarray(model.predict(test))
