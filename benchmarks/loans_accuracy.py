"""The loans read from the pleadings of real judgments, against what the court itself found, and the reader's speed.

The court's findings are never the reader's input, so they check it for free. They may differ from the pleadings for
good reason or leave a term out, and a figure may stand in them in another role.
"""

import time
from collections import Counter

from benchmarks.keys import held_out, read_key
from benchmarks.mainland_accuracy import documents, extract
from extractors.mainland.claims.rates import find_rates
from extractors.mainland.loans.rows import loan_rows
from extractors.text.dates import find_dates
from extractors.text.numerals import find_sums

FACTS = {
    "interest_dispute": ("rate_pct", "rate_multiple", "overdue_rate_pct", "overdue_rate_multiple"),
    "term_of_repayment": ("due_on",),
    "liquidated_damages": ("penalty_cny", "penalty_rate_pct"),
    "repayment_behavior": ("principal_repaid_cny", "interest_paid_cny", "other_repaid_cny", "interest_paid_to"),
    "guarantee_liability": ("guarantee_form",),
}
AWKWARD = (
    "借款1元，",
    "2020年1月1日",
    "还了1元、",
    "月息1分",
    "保证人",
    "原告",
    "催讨",
    "利息1元，按",
    "1",
    "（",
    "。",
)


def sums(text):
    return [found.value for found in find_sums(text)]


def days(text):
    return [found.value for found in find_dates(text)]


def rates(text):
    return [rate.pct for rate in find_rates(text) if rate.multiple is None]


FIGURES = {"face_cny": sums, "lent_on": days, "due_on": days, "rate_pct": rates}


def cases(wanted=held_out):
    """The rows of each judgment whose pleadings are recited."""
    read = (extract(document) for document in documents("lending.csv") if wanted(document.doc_id))
    return [each.rows for each in read if each and each.rows.get("loans")]


def agreement(extracted):
    """By value: how many were read where the findings have figures of that kind, and how many stand among those."""
    counts = {name: Counter() for name in FIGURES}
    for rows in extracted:
        findings = rows["cases"][0].get("fact_summary") or ""
        for name, find in FIGURES.items():
            if found := find(findings):
                values = [loan[name] for loan in rows["loans"] if loan.get(name)]
                counts[name].update(cases=1, with_value=bool(values))
                if name == "due_on":  # one that is reckoned from a length stands in neither text
                    written = days("。".join(turn["text"] for turn in rows["utterances"]))
                    values = [value for value in values if value in written]
                counts[name].update(read=len(values), right=sum(value in found for value in values))
    return counts


def first_figures(extracted):
    """The baseline: the first sum, date and rate that the plaintiff names, and the second date for the due date."""
    for rows in extracted:
        story = "".join(turn["text"] for turn in rows["utterances"] if turn["role"] == "plaintiff")
        loan = {name: next(iter(find(story)[name == "due_on" :]), None) for name, find in FIGURES.items()}
        yield rows | {"loans": [loan]}


def claims_granted(extracted):
    """Of claims granted as asked, with a rate in the ruling: how many have that rate among their parts."""
    count = Counter()
    for rows in extracted:
        for claim in rows["claims"]:
            granted = claim.get("granted_benchmark_multiple") or claim.get("granted_rate_pct")
            if claim["outcome"] == "support" and granted:
                parts = [part for part in rows["claim_parts"] if part["claim_no"] == claim["claim_no"]]
                asked = {part.get(name) for part in parts for name in ("asked_rate_pct", "asked_multiple")} - {None}
                count.update(claims=1, read=bool(asked), right=granted in asked)
    return count


def facts_found(extracted):
    """By fact of the key: whether a loan has one of its terms, and whether the court found it."""
    key = {line["id"]: line["facts"] for line in read_key("mainland/lending.key.jsonl") if "facts" in line}
    counts = {fact: Counter() for fact in FACTS}
    for rows in (rows for rows in extracted if rows["cases"][0]["doc_id"] in key):
        for fact, names in FACTS.items():
            read = any(loan.get(name) for loan in rows["loans"] for name in names)
            found = fact in key[rows["cases"][0]["doc_id"]]
            counts[fact].update(read=read, found=found, both=read and found)
    return counts


def seconds(inputs):
    started = time.process_time()
    for each in inputs:
        loan_rows(*each)
    return time.process_time() - started


def repeated(words, characters):
    text = words * (characters // len(words))
    turns = [{"role": role, "text": text} for role in ("plaintiff", "defendant")]
    return [({"doc_id": "case"}, [{"claim_no": 1, "kind": "interest", "text": text + "息"}], turns)]


def main():
    extracted = cases()
    print(f"{len(extracted)} judgments, set aside")
    baseline = agreement(first_figures(extracted))
    for name, own in agreement(extracted).items():
        first = baseline[name]
        print(
            f"{name:<10} read in {own['with_value']} of {own['cases']} cases; in the findings: {own['right']} of "
            f"{own['read']}. First figure: {first['right']} of {first['read']}"
        )
    print("rate of a claim granted as asked:", dict(claims_granted(extracted)))
    for fact, count in facts_found(extracted).items():
        print(f"{fact:<22}{dict(count)}")
    inputs = [(rows["cases"][0], rows["claims"], rows["utterances"]) for rows in extracted]
    print(f"{min(seconds(inputs) for _ in range(3)) / len(inputs) * 1000:.2f} ms of CPU a judgment")
    growth = {words: seconds(repeated(words, 40_000)) / seconds(repeated(words, 10_000)) for words in AWKWARD}
    print(f"four times the awkward text takes at most {max(growth.values()):.1f} times as long")


if __name__ == "__main__":
    main()
