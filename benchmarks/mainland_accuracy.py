"""Mainland extraction against its answer keys."""

import re
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader

from benchmarks.keys import DATA, SHARED, held_out, read_key
from extractors.mainland.extract import extract_case
from extractors.mainland.screen import screen
from warehouse.schema.records import Document
from warehouse.sources import read

KEYWORDS = {
    "loan_established": "借款",
    "agreed_loan_period": "借款期限|借期",
    "term_of_repayment": "到期|还款期限|前归还|前还清",
    "interest_dispute": "月利率|月息",
    "liquidated_damages": "违约金",
    "repayment_behavior": "已归还|已偿还|已支付",
    "guarantee_liability": "保证责任",
    "term_of_guarantee": "保证期间",
    "couple_debt": "夫妻共同债务",
    "limitation_of_action": "诉讼时效",
}
# The turns kept, as a range of the file's lines, and the claims' kinds and sums. Model-labelled.
HEARINGS = {
    "hearing-1": (slice(0, None), [("principal", 900000), ("costs", None)]),
    "hearing-2": (slice(1, -4), [("principal", 112000), ("costs", None)]),
    "hearing-3": (slice(0, None), [("principal", 200000), ("interest", None), ("costs", None)]),
}
ROLES = {"审": "judge", "法": "judge", "原": "plaintiff", "被": "defendant"}


def documents(name):
    return [item for item in read(DATA / "mainland" / name) if isinstance(item, Document)]


def extract(document):
    kind = screen(document).kind
    return extract_case([(document, kind)])[0] if kind else None


def baseline_answer(document, answer):
    """Our split, with outcomes from the word 驳回 alone, facts from keywords, and the first sums as the principal."""
    before, _, ruling = document.text.rpartition("判决如下")
    outcome = "support" if "驳回" not in ruling else "partial" if re.search("其[他余它]", ruling[:600]) else "reject"
    sums = [re.search(r"(\d[\d,，.]*)(万?)元", part) for part in (before, ruling)]
    claimed, awarded = (m and float(re.sub("[,，]", "", m[1]).rstrip(".")) * (10**4 if m[2] else 1) for m in sums)
    return answer | {
        "claims": [claim | {"outcome": outcome} for claim in answer["claims"]],
        "facts": [fact for fact, words in KEYWORDS.items() if re.search(words, before)],
        "principal_claimed_cny": claimed,
        "principal_awarded_cny": awarded,
    }


def scores(answers, keep):
    loader = SourceFileLoader("score_claims", str(SHARED / "tools" / "score-claims"))
    scorer = module_from_spec(spec_from_loader(loader.name, loader))
    loader.exec_module(scorer)
    result = scorer.score([line for line in read_key("mainland/lending.key.jsonl") if keep(line["id"])], answers)
    principals = [line for line in read_key("mainland/principal.key.jsonl") if keep(line["id"])]
    result["principals"] = len(principals)
    for name in ("principal_claimed_cny", "principal_awarded_cny"):
        given = [(answers.get(line["id"], {}).get(name), line[name]) for line in principals]
        result[name] = sum(got is not None and abs(got - want) <= 1 for got, want in given) / len(given)
    return result


def hearings_right():
    right = 0
    for name, (kept, claims) in HEARINGS.items():
        (document,) = documents(f"hearings/{name}.txt")
        rows = extract(document).rows
        roles = [ROLES[line[0]] for line in document.text.strip().splitlines()[kept]]
        found = [(row["kind"], row["amount_cny"]) for row in rows["claims"]]
        right += roles == [row["role"] for row in rows["utterances"]] and claims == found
    return right


def coverage(extractions):
    """How often a value is given, of the times that one could be: by name, the two counts."""
    cases = [row for each in extractions for row in each.rows["cases"]]
    won = [row for each in extractions for row in each.rows["claims"] if row["outcome"] in ("support", "partial")]
    could = {
        "granted_cny": [row for row in won if row["amount_cny"] and row["kind"] != "guarantee"],
        "granted_rate_pct": [row for row in won if row["annual_rate_pct"] or row["benchmark_multiple"]],
        "province": cases,
        "review": cases,
    }
    return {name: (sum(row[name] is not None for row in rows), len(rows)) for name, rows in could.items()}


def main():
    lending = documents("lending.csv")
    extracted = [(document, extraction) for document in lending if (extraction := extract(document))]
    kept = [(document, extraction.line()) for document, extraction in extracted]
    ours = {document.doc_id: answer for document, answer in kept}
    plain = {document.doc_id: baseline_answer(document, answer) for document, answer in kept}
    for part, keep in (("development", lambda doc_id: not held_out(doc_id)), ("held out", held_out)):
        baseline = scores(plain, keep)
        print(f"{part:<26}{'ours':>7}{'baseline':>10}")
        for name, value in scores(ours, keep).items():
            print(f"  {name:<24}{round(value, 3):>7}{round(baseline[name], 3):>10}")
    others = documents("other.csv")
    print(f"kept: {len(kept)} of {len(lending)} in lending.csv,", end=" ")
    print(f"{sum(bool(screen(each).kind) for each in others)} of {len(others)} in other.csv")
    for name, (given, could) in coverage([extraction for _, extraction in extracted]).items():
        print(f"{name} given: {given} of {could}")
    print(f"hearings with the right roles and claims: {hearings_right()} of {len(HEARINGS)}")


if __name__ == "__main__":
    main()
