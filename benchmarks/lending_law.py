"""The rules of private lending: on pairs that differ in one point, on invented cases, and on real judgments.

python -m benchmarks.lending_law [--set-aside] [--misses] [--seed N]
"""

import argparse
import csv
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.keys import DATA, held_out, read_key
from benchmarks.lending_cases import FILED_ON, invent
from flows.extract import extract_tables
from ljp_engine import msjudge
from ljp_engine.lending.assessment import assess, decided_outcome
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.lending.rows import law_tables
from ljp_engine.registry import STARTERS

PAIRS = Path(__file__).parents[1] / "tests/lending/cases"


def predictions(model, paths):
    """Each claim's row with its prediction and its case's debt, by doc_id."""
    tables = extract_tables(paths)
    scored = model.score_tables(tables, FILED_ON.replace(year=2027))
    claims = {(row["doc_id"], row["claim_no"]): row for row in tables["claims"].to_pylist()}
    debts = {row["doc_id"]: row for row in scored["debts"].to_pylist()}
    by_case = defaultdict(list)
    for row in scored["claim_predictions"].to_pylist():
        by_case[row["doc_id"]].append(claims[row["doc_id"], row["claim_no"]] | debts[row["doc_id"]] | row)
    return by_case


def pairs(model):
    """Each pair's line, with the predictions for its claim in both documents."""
    lines = list(csv.DictReader((PAIRS / "pairs.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    sides = {side for line in lines for side in (line["file_a"], line["file_b"])}
    read = {side: next(iter(predictions(model, [PAIRS / name for name in side.split("+")]).values())) for side in sides}
    for line in lines:
        yield (
            line,
            *(
                next(row for row in read[line[side]] if row["kind"] == line["claim_kind"])
                for side in ("file_a", "file_b")
            ),
        )


def invented(model, each, seed):
    """Each case's name, the case, and its claims' predictions."""
    cases, folder = invent(each, seed), Path(tempfile.mkdtemp())
    for name, case in cases.items():
        (folder / f"{name}.txt").write_text(case.text(), encoding="utf-8")
    predicted = predictions(model, [folder])
    shutil.rmtree(folder)
    return [(name, case, predicted[name]) for name, case in cases.items()]


def is_near(found, right):
    return found is not None and abs(found - right) <= 0.01 * right


def report_pairs(model, misses):
    results = list(pairs(model))
    wrong = [line["name"] for line, a, b in results if b[line["higher_in_b"]] <= a[line["higher_in_b"]]]
    named = sum(f"p_{b['outcome']}" == line["higher_in_b"] for line, _, b in results)
    print(f"Pairs: {len(results) - len(wrong)} of {len(results)} move the right way {wrong}; likeliest in {named}")
    for line, a, b in results if misses else ():
        print(f"  {line['name']:45}", *(f"{row[line['higher_in_b']]:.2f} {row['outcome']:8}" for row in (a, b)))


def report_invented(model, seed, misses):
    results, counts = invented(model, 8, seed), Counter()
    for name, case, rows in results:
        found = [row["outcome"] for row in rows]
        right = sum(a == b for a, b in zip(found, case.outcomes, strict=False))
        near = bool(rows) and is_near(rows[0]["principal_due_cny"], case.principal)
        counts.update(claims=len(case.outcomes), right=right, support=case.outcomes.count("support"), near=near)
        counts.update(
            {
                "claimed": is_near(case.claimed or case.face, case.principal),
                name.split("-")[1] + "_cases": found == case.outcomes,
            }
        )
        if misses and (found != case.outcomes or not near):
            print(" ", name, found, case.outcomes, rows and rows[0]["principal_due_cny"], case.principal)
    print(
        f"Invented: {counts['right']} of {counts['claims']} outcomes (always support: {counts['support']}); "
        f"{counts['near']} of {len(results)} principals (as claimed: {counts['claimed']}); wholly right: "
        f"{counts['cut_cases']} cut cases and {counts['near_cases']} near misses of {len(results) // 2} each"
    )


def report_real(title, assessments, tables, keep):
    key = {line["id"]: line for line in read_key("mainland/lending.key.jsonl")}
    read = {(row["doc_id"], row["claim_no"]): row["outcome"] for row in tables["claims"].to_pylist()}
    cases = {row["doc_id"]: row for row in tables["cases"].to_pylist()}
    awards = {line["id"]: line["principal_awarded_cny"] for line in read_key("mainland/principal.key.jsonl")}
    counts = Counter()
    for each in (each for each in assessments if keep(each.lawsuit.row["doc_id"])):
        doc_id, claims = each.lawsuit.row["doc_id"], each.lawsuit.claims
        outcomes = [read[doc_id, claim.row["claim_no"]] for claim in claims]
        if len(keyed := key.get(doc_id, {}).get("claims", ())) == len(claims):
            outcomes = [None if claim.get("unsure") else claim["outcome"] for claim in keyed]
        for outcome, findings in zip(outcomes, each.findings, strict=True):
            found, cut = decided_outcome(findings) is not None, outcome != "support"
            flagged = found or any(finding.effect == "risk" for finding in findings)
            if outcome:
                counts.update(
                    claims=1, cut=cut, found=found, both=found and cut, flagged=flagged, warned=flagged and cut
                )
        if (award := awards.get(doc_id)) is not None:
            due, claimed = each.debt.principal_cny, cases[doc_id]["principal_claimed_cny"]
            counts.update(awards=1, due=is_near(due, award), claimed=is_near(claimed, award), none=due is None)
        counts.update(cases=1, interest=each.debt.interest_cny is not None)
    print(
        f"{title}: of {counts['claims']} claims the court cut {counts['cut']}. Found rejects or reduces: "
        f"{counts['found']}, of which cut {counts['both']}. With risks: {counts['flagged']}, cut {counts['warned']}.\n"
        f"  Of {counts['awards']} awards, within 1%: principal due {counts['due']} (no sum: {counts['none']}), "
        f"principal claimed {counts['claimed']}. Interest worked out in {counts['interest']} of {counts['cases']} cases"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set-aside", action="store_true", help="also score the third that is set aside")
    parser.add_argument("--misses", action="store_true", help="list the pairs, and the invented cases that fail")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    model = msjudge.load(STARTERS / "msjudge")
    report_pairs(model, options.misses)
    report_invented(model, options.seed, options.misses)

    started = time.process_time()
    tables = extract_tables([DATA / "mainland/lending.csv"])
    extracted = time.process_time()
    assessments = [assess(lawsuit) for lawsuit in read_lawsuits(tables)]
    law_tables(assessments, None)
    done = time.process_time()
    print(
        f"Rules and debt: {(done - extracted) / len(assessments) * 1000:.2f} ms a case, "
        f"{(done - extracted) / (extracted - started):.0%} of extraction; "
        f"together {len(assessments) / (done - started):.0f}/s"
    )
    report_real("Development part", assessments, tables, lambda doc_id: not held_out(doc_id))
    if options.set_aside:
        report_real("Set-aside part", assessments, tables, held_out)


if __name__ == "__main__":
    main()
