"""Fit the weights by which the reader of accounts scores its candidates, with no labels but the arithmetic.

    python -m benchmarks.accounts_weights [--rounds N] [--from-scratch]

An account that adds up tells which of its candidates were right. A logistic regression learns from those, the reader
then adds up more accounts, and so on. No judgment of any answer key is used.
"""

import argparse
import json
from collections import Counter

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.keys import DATA, read_key
from benchmarks.taiwan_accuracy import documents
from extractors.taiwan.accounts import scores
from extractors.taiwan.accounts.reading import read_accounts
from extractors.taiwan.accounts.search import SURE
from extractors.taiwan.claimants import read_claimants
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.scope import is_road_accident, reason_out_of_scope
from extractors.taiwan.screen import screen

FEWEST_JUDGMENTS = 12
"""A feature must occur in this many, which also keeps names out."""
SMALLEST_WEIGHT = 0.03
_OWNERS = {"never own": -3, "surely own": 1, "a share": -2, "again": -3}
SEED = {
    "claimed": _OWNERS
    | {"bias": -1.5, "by label": 1.5, "largest of its head": 1.5, "first": 0.5, "bracket": -1, "the prayer": -3}
    | {"total of several heads": -3, "part of one head": -1, "part of several heads": 2, "not pleaded": -1}
    | {"the solatium read": 3, "not the solatium read": -3, "每日": -3, "每月": -3},
    "received": _OWNERS | {"bias": -0.5, "by label": 1, "paid": -1},
    "allowed": _OWNERS
    | {"bias": -2, "verdict yes": 1.5, "last": 1, "a term of a total": 3, "part of one head": -1, "the order": -3}
    | {"above the claim": -3, "as claimed": 1, "as claimed, then a grant": -1.5, "total of several heads": -3}
    | {"the solatium read": 4, "not the solatium read": -3, "每日": -3, "每月": -3, "verdict no": -1},
    "deducted": _OWNERS | {"bias": -1, "by label": 1, "received": 1, "paid": -0.5, "the order": -4},
}


def unlabelled():
    """Each road-accident judgment that is in no answer key, with its claimants."""
    labelled = {line["id"] for key in (DATA / "taiwan").glob("*.key.jsonl") for line in read_key(key)}
    for name in ("death.zip", "older.parquet", "more.zip", "injury.parquet"):
        for document in documents(name):
            if document.doc_id not in labelled and screen(document).kind == "tw_judgment":
                judgment = Judgment(document.text)
                if not reason_out_of_scope(judgment) and is_road_accident(judgment):
                    yield judgment, read_claimants(judgment)


def examples(cases):
    """For each question, (judgment, features, whether chosen, weight); and how many accounts added up."""
    found, tally = {question: [] for question in SEED}, Counter()
    for number, (judgment, claimants) in enumerate(cases):
        accounts = read_accounts(judgment, claimants)
        weight = max(len(accounts), 1) ** -0.5
        for account in accounts:
            pleading, ruling = account.pleading, account.ruling
            if ruling is None:
                continue
            tally.update(accounts=1, pleading=pleading.adds_up, ruling=ruling.fits == "order")
            if pleading.adds_up:
                found["claimed"] += [(number, c.features, c in pleading.chosen, weight) for c in pleading.candidates]
            if ruling.fits == "order" or (ruling.fits and ruling.cost <= SURE):
                found["allowed"] += [(number, c.features, c in ruling.chosen, weight) for c in ruling.candidates]
            if ruling.fits == "order":
                found["deducted"] += [(number, c.features, c in ruling.chosen, weight) for c in ruling.deductions]
                off = {c.value for c in ruling.deductions if c in ruling.chosen}
                found["received"] += [
                    (number, c.features, c.value in off and "again" not in c.features, weight)
                    for c in pleading.payments
                ]
    return found, tally


def fit(rows):
    judgments = Counter(feature for _, feature in {(row[0], feature) for row in rows for feature in row[1]})
    vectoriser = DictVectorizer()
    table = vectoriser.fit_transform({f: 1 for f in row[1] if judgments[f] >= FEWEST_JUDGMENTS} for row in rows)
    model = LogisticRegression(C=0.25, fit_intercept=False, max_iter=150, tol=1e-3)
    model.fit(table, [row[2] for row in rows], sample_weight=[row[3] for row in rows])
    pairs = zip(vectoriser.feature_names_, model.coef_[0], strict=True)
    return {feature: round(float(weight), 2) for feature, weight in pairs if abs(weight) >= SMALLEST_WEIGHT}


def train(cases, rounds, *, from_scratch=False):
    weights = scores.weights()
    if from_scratch:
        weights.update(SEED)
    for _ in range(rounds):
        found, tally = examples(cases)
        print(dict(tally), flush=True)
        weights.update({question: fit(rows) for question, rows in found.items()})
    scores.WEIGHTS.write_text(json.dumps(weights, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--from-scratch", action="store_true", help="start from the seed, not from the present weights")
    options = parser.parse_args()
    train(list(unlabelled()), options.rounds, from_scratch=options.from_scratch)
