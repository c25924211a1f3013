"""An estimate as a person reads it on a terminal."""

import io
import textwrap
from collections.abc import Iterator, Sequence

from flows.desk import wording
from flows.desk.estimate import Estimate
from flows.desk.estimate_solatium import Plaintiff, Totals
from flows.desk.lending import LendingCase
from flows.output import Figure, for_terminal, write_table
from ljp_engine.damages import Total
from warehouse.schema.labels import label_of
from warehouse.schema.suits.solatium import INJURY

_IN_DETAIL = 12
"""With more plaintiffs than this, only the totals by case are shown."""
_CASES_SHOWN = 50
_COMPARABLES_SHOWN = 3
_QUOTED = 60


def describe(estimate: Estimate) -> str:
    blocks = list(_solatium(estimate, estimate.total)) if estimate.total else []
    blocks += [block for case in estimate.lending[:_CASES_SHOWN] for block in _lending(case)]
    if (more := len(estimate.lending) - _CASES_SHOWN) > 0:
        blocks.append(f"And {more:,} more cases: see --out.")
    return "\n\n".join(blocks)


def _solatium(estimate: Estimate, total: Totals) -> Iterator[str]:
    cases, plaintiffs = list(estimate.cases.values()), estimate.plaintiffs
    with_accounts = any(any(plaintiff.account) for plaintiff in plaintiffs)
    if len(plaintiffs) <= _IN_DETAIL:
        for case in cases:
            yield from _case(case, with_accounts)
    if len(cases) > 1 or len(plaintiffs) > _IN_DETAIL:
        yield _totals(cases, total, with_accounts)
    closing = [
        f"Sums are in TWD. Model: {', '.join(sorted({each.prediction['model_version'] for each in plaintiffs}))}."
    ]
    if with_accounts:
        closing.append("Left to pay = (solatium + other heads as claimed) × (1 − victim's fault) − sums received.")
    if len(plaintiffs) > _IN_DETAIL:
        doubtful = sum(bool(each.prediction["out_of_range"]) for each in plaintiffs)
        if doubtful:
            closing.append(f"! {doubtful:,} plaintiffs are unlike the cases that the model learned from.")
        closing.append("--out FILE gives each plaintiff's prediction, main factors and comparables.")
    yield "\n".join([*closing, wording.ASSOCIATION("en")])


def _totals(cases: Sequence[Totals], total: Totals, with_accounts: bool) -> str:
    names = ["case", "plaintiffs", "solatium", "80% range", "left to pay", "80% range"]
    labelled = [*((case.plaintiffs[0].case, case) for case in cases[:_CASES_SHOWN]), ("total", total)]
    rows = [[label, len(each.plaintiffs), *_sums(each.solatium), *_sums(each.left_to_pay)] for label, each in labelled]
    if len(cases) > _CASES_SHOWN:
        rows.insert(-1, [f"{len(cases) - _CASES_SHOWN:,} more", *[None] * (len(names) - 1)])
    width = None if with_accounts else -2
    return "Totals\n" + _table(names[:width], [row[:width] for row in rows])


def _case(case: Totals, with_accounts: bool) -> Iterator[str]:
    family = case.plaintiffs
    rows = [
        [
            each.name,
            each.factors["relation"] or ("injured" if each.harm == INJURY.name else None),
            _sum(each.factors["claimed_twd"]),
            *_sums(each.solatium),
        ]
        for each in family
    ]
    total = [["total", None, _sum(_claimed(family)), *_sums(case.solatium)]] * (len(family) > 1)
    yield f"Case {for_terminal(family[0].case)}\n" + _table(
        ["plaintiff", "relation", "claimed", "solatium", "80% range"], rows + total
    )
    if with_accounts:
        rows = [
            [each.name, _sum(heads), Figure(f"{fault:g}%"), _sum(received), *_sums(each.left_to_pay)]
            for each in family
            for heads, fault, received in [each.account]
        ]
        total = [["total", None, None, None, *_sums(case.left_to_pay)]] * (len(family) > 1)
        yield _table(
            ["plaintiff", "other heads", "victim's fault", "received", "left to pay", "80% range"], rows + total
        )
    for plaintiff in family:
        yield textwrap.indent("\n".join(map(for_terminal, _reasons(plaintiff))), "  ")


def _claimed(family: Sequence[Plaintiff]) -> int | None:
    claims = [plaintiff.factors["claimed_twd"] for plaintiff in family]
    return None if None in claims else sum(claims)


def _reasons(plaintiff: Plaintiff) -> Iterator[str]:
    factors = plaintiff.factors
    yield f"Main factors for {plaintiff.name}"
    yield from (f"  {part:>+11,}  {wording.stated(name, factors)}" for name, part in plaintiff.main_factors)
    if plaintiff.comparables:
        yield "Comparables, by the solatium awarded"
    for row in plaintiff.comparables[:_COMPARABLES_SHOWN]:
        yield f"  {row['awarded_twd']:>11,}  {wording.citation(row)}  {wording.in_brief(row)}"
    if factors["awarded_twd"]:
        yield f"The court fixed {factors['awarded_twd']:,}."
    yield from (f"! {caution}" for caution in wording.solatium_cautions(factors, plaintiff.prediction))


def _lending(case: LendingCase) -> Iterator[str]:
    rows = [
        [
            claim.row["claim_no"],
            claim.row["kind"],
            wording.OUTCOME_WORDS[claim.prediction["outcome"]]("en"),
            *(Figure(f"{claim.prediction[f'p_{outcome}']:.0%}") for outcome in wording.OUTCOME_WORDS),
            _shortened(claim.row["text"]),
        ]
        for claim in case.claims
        if claim.prediction
    ]
    names = ["claim", "kind", "predicted", "in full", "in part", "rejected", "text"]
    yield f"Case {for_terminal(case.row['case_id'])}\n" + _table(names, rows)
    lines = ["Facts that the court is expected to find"] * bool(rows)
    for fact in sorted(case.facts, key=lambda fact: -(fact["probability"] or 0)):
        if fact["band"] not in (None, "unlikely"):
            english, chinese, _ = label_of(fact["fact"])
            lines.append(
                f"  {fact['probability']:>4.0%}  {english} {chinese}" + " (uncertain)" * (fact["band"] == "uncertain")
            )
    for claim in case.predicted:
        if turn := case.most_attended_turn(claim):
            lines.append(f"Claim {claim.row['claim_no']} attends most to: {_shortened(turn['text'])} ({turn['role']})")
    lines += [f"! {caution}" for caution in case.cautions]
    yield textwrap.indent("\n".join(map(for_terminal, lines)), "  ")


def _shortened(text: str) -> str:
    return text[:_QUOTED] + "…" * (len(text) > _QUOTED)


def _sum(amount: int | None) -> Figure:
    return Figure("" if amount is None else f"{amount:,}")


def _sums(total: Total) -> list[Figure]:
    return [_sum(total.predicted), Figure(f"{total.low:,} – {total.high:,}")]


def _table(names: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    write_table(text, names, rows)
    return textwrap.indent(text.getvalue().rstrip(), "  ")
