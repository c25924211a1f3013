"""MSJudge against the key's outcomes and facts, on cases kept out of training. Training uses the extractor's labels.

python -m benchmarks.msjudge_accuracy [--preset small] [--folds 3] [--without PART ...] [--set-aside]

With three folds each model has as many cases as the starter. With one, a single model sees none of the key's cases.
"""

import argparse
from dataclasses import replace
from datetime import date

import numpy as np
import torch

from benchmarks.keys import DATA, held_out, read_key
from flows.extract import extract_tables
from ljp_engine import msjudge
from ljp_engine.msjudge.baselines import tf_idf
from ljp_engine.msjudge.cases import UNLABELLED, case_of_claim, fact_labels, findings_of, outcome_labels
from ljp_engine.msjudge.config import PRESETS
from ljp_engine.msjudge.evaluation import SUPPORT, answer, macro_f1_interval, seen_and_unseen
from ljp_engine.msjudge.law import UNDECIDED
from ljp_engine.msjudge.metrics import fact_scores, outcome_scores, probability_scores
from ljp_engine.msjudge.reading import read_decided
from ljp_engine.msjudge.splits import Split, split_cases
from ljp_engine.msjudge.training import train
from ljp_engine.registry import STARTERS
from warehouse.schema.mainland import FACTS, OUTCOMES
from warehouse.schema.rates import LPR_CAP_FROM


def with_key_labels(case, line):
    """Claims that the extractor split differently from the key cannot be matched, and stay unlabelled."""
    unsure, outcomes = line.get("unsure", ()), [UNLABELLED] * len(case.claims)
    if "claims" not in unsure and len(line["claims"]) == len(case.claims):
        outcomes = [UNLABELLED if c.get("unsure") else OUTCOMES.index(c["outcome"]) for c in line["claims"]]
    return replace(
        case,
        claims=[claim._replace(outcome=outcome) for claim, outcome in zip(case.claims, outcomes, strict=True)],
        facts=tuple(None if fact in unsure else fact in line["facts"] for fact in FACTS),
    )


def predict_fold(cases, test, config):
    """Arrays by name, each with a row for every test claim or case."""
    tested = {case.case_id for case in test}
    rest = split_cases([case for case in cases if case.case_id not in tested])
    split = Split(rest.train + rest.test, rest.validation, test)
    predictor = train(split, config, "cpu").predictor
    answers = answer(predictor, test)
    baseline, baseline_facts = tf_idf(split.train + split.validation, test)
    outcomes = {
        **answers.outcomes,
        "outcome": answers.probabilities.argmax(axis=1),
        "tf_idf": baseline,
        "always_support": np.full_like(baseline, SUPPORT),
        "given_true_facts": answer(predictor, test, fact_labels(test)).outcomes["msjudge"],
    }
    shares = np.bincount(outcome_labels(split.train) + 1)[1:]
    probabilities = {"msjudge": answers.probabilities, "shares": np.tile(shares / shares.sum(), (len(baseline), 1))}
    return outcomes, {"msjudge": answers.facts, "tf_idf": baseline_facts}, probabilities


def report(title, cases, chosen, outcomes, facts, probabilities):
    case_of = case_of_claim(cases)
    labels = np.where(chosen[case_of], outcome_labels(cases), UNLABELLED)
    print(f"\n{title}: {(labels != UNLABELLED).sum()} claims of {chosen.sum()} cases")
    for method, found in outcomes.items():
        scores = "  ".join(f"{name} {score:.3f}" for name, score in outcome_scores(labels, found).items())
        print(f"{method:18}{scores}  90% {macro_f1_interval(labels, found, case_of)}")
    for method, found in probabilities.items():
        print(f"{method:18}{probability_scores(labels, found)}")
    truth = fact_labels(cases)[chosen]
    for method, found in facts.items():
        each = " ".join(f"{fact_scores(truth[:, i], found[chosen, i])['f1']:.2f}" for i in range(len(FACTS)))
        print(f"facts, {method:11}F1 of true over all {fact_scores(truth, found[chosen])['f1']:.3f}; each {each}")


def describe_starter(cases):
    """The figures of the model card that are not scores."""
    starter = msjudge.load(STARTERS / "msjudge")
    predictor, seen = starter.predictor, seen_and_unseen(starter, cases)[0]
    size = sum(file.stat().st_size for file in starter.info.path.iterdir()) / 1e6
    print(f"The starter: {starter.info.card['details']['split']}, {len(predictor.vocabulary) - 1} words, {size:.1f} MB")
    weights, counts = predictor.outcome_blend.weights, np.bincount(outcome_labels(seen) + 1)[1:]
    print(f"the regressions' weight {weights[1] / weights.sum():.2f}; {OUTCOMES} {(counts / counts.sum()).round(2)}")
    new_cap = sum((case.factors["pending_on"] or date.min) >= LPR_CAP_FROM for case in seen)
    no_loan = (fact_labels(seen)[:, FACTS.index("loan_established")] == 0).sum()
    print(f"{new_cap} of its cases under the cap of {LPR_CAP_FROM}; in {no_loan} no loan was made")
    labels = outcome_labels(cases)
    settled = labels[(findings_of(cases)[0] != UNDECIDED) & (labels != UNLABELLED)]
    print(f"findings decide {len(settled)} of {len(labels)} claims; the court cut {(settled != SUPPORT).sum()} of them")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--preset", choices=PRESETS, default="small")
    parser.add_argument("--folds", type=int, default=3)
    parser.add_argument("--without", nargs="*", default=[], help="switches of Config, such as claim_features")
    parser.add_argument("--set-aside", action="store_true", help="also score the third of the key that is set aside")
    options = parser.parse_args()
    torch.set_num_threads(1)
    config = replace(PRESETS[options.preset], **dict.fromkeys(options.without, False))

    key = {line["id"]: line for line in read_key("mainland/lending.key.jsonl") if line["status"] == "decided"}
    cases = read_decided(extract_tables([DATA / "mainland/lending.csv"]))
    describe_starter(cases)
    keyed = [with_key_labels(case, key[case.doc_id]) for case in cases if case.doc_id in key]
    print(f"{len(cases)} cases; of the key's {len(key)}, {sum(case.decided for case in keyed)} can be matched")
    folds = [keyed[fold :: options.folds] for fold in range(options.folds)]
    results = [
        {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        for parts in zip(*(predict_fold(cases, test, config) for test in folds), strict=True)
    ]
    tested = [case for fold in folds for case in fold]
    aside = np.array([held_out(case.doc_id) for case in tested])
    report("Development part", tested, ~aside, *results)
    if options.set_aside:
        report("Set-aside part", tested, aside, *results)
        report("Whole key", tested, np.ones_like(aside), *results)
        # The claims of one case share their fate, so a single long prayer can move a rare outcome's score.
        short = np.array([len(case.claims) <= 6 for case in tested])
        report("Whole key, cases of at most six claims", tested, short, *results)


if __name__ == "__main__":
    main()
