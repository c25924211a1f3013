"""An estimate's rows: one for each plaintiff or claim, after the user's own columns."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from extractors.language import Language
from flows.desk.cases.plaintiffs import Plaintiff, Solatium, Totals
from flows.desk.estimate import Estimate
from flows.desk.lookup.precedents import Precedent
from flows.desk.words.cautions import plaintiff_cautions
from flows.desk.words.columns import own_columns
from flows.desk.words.lending import finding_words
from flows.desk.words.values import stated, worded
from flows.desk.words.workings import working_lines
from flows.output import distinct
from ljp_engine.damages import Total
from ljp_engine.order import Order
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.suits.lending import CLAIM_FINDINGS
from warehouse.schema.table import Row

_COUNTS = ("plaintiffs", "parent_plaintiffs", "spouse_plaintiffs", "child_plaintiffs", "total_claimed_twd")


class Listing(NamedTuple):
    theirs: list[str]
    ours: list[str]
    rows: list[list[object]]


def listing(pairs: list[tuple[Row, Row]]) -> Listing:
    """From each row's own columns and results. An earlier estimate's give way; others of our names are renamed."""
    ours, theirs = (list({name: None for keys in {tuple(row): None for row in rows} for name in keys})
                    for rows in ([results for _, results in pairs], [columns for columns, _ in pairs]))  # fmt: skip
    theirs = own_columns(theirs)
    ours = [name for name in ours if not (name in _COUNTS and name in theirs)]
    rows = [[*map(columns.get, theirs), *map(results.get, ours)] for columns, results in pairs]
    return Listing(distinct([*ours, *theirs])[len(ours) :], ours, rows)


def plaintiff_rows(estimate: Estimate, language: Language) -> Iterator[tuple[Row, Row]]:
    if not estimate.total:
        return
    plaintiffs = estimate.plaintiffs
    claimed = {head.name for each in plaintiffs for head in each.heads}
    worked = {working.head for each in plaintiffs for working in each.workings}
    heads = {f"{head.name}_predicted_twd": None for head in HEADS_OF_DAMAGE if head.name in claimed}
    formulas = {f"{head.name}_formula_twd": None for head in HEADS_OF_DAMAGE if head.name in worked}
    counts = dict.fromkeys(_COUNTS if any(each.harm == "death" for each in plaintiffs) else ())
    total = _totals("total_", estimate.total) | {"total_is_partial": estimate.is_partial}
    cases = {case_id: _totals("case_", case) for case_id, case in estimate.cases.items()}
    for plaintiff in plaintiffs:
        first = plaintiff.solatia[0] if plaintiff.solatia else Solatium(plaintiff.harm, {})
        row = {name: first.factors.get(name) for name in counts} | _own_sums(plaintiff) | heads
        row |= {f"{head.name}_predicted_twd": head.predicted for head in plaintiff.heads}
        row |= _account(plaintiff) | cases[plaintiff.account["case_id"]] | total | formulas
        row |= {f"{working.head}_formula_twd": working.amount for working in plaintiff.workings}
        if formulas:
            row["working"] = "; ".join(line for each in plaintiff.workings for line in working_lines(each, language))
        yield plaintiff.columns, row | _reasons(plaintiff, first, language)


def claim_rows(estimate: Estimate, language: Language) -> Iterator[tuple[Row, Row]]:
    for case in estimate.lending:
        doc_id, debt, findings = case.row["doc_id"], case.debt, case.rows[CLAIM_FINDINGS.name]
        for claim in case.predicted:
            assert claim.prediction
            own = (finding_words(each, language) for each in findings if each["claim_no"] == claim.row["claim_no"])
            row = {"doc_id": doc_id, "case_id": case.row["case_id"]}
            row |= {name: claim.row[name] for name in ("claim_no", "kind", "text", "amount_cny")}
            row |= {name: debt.get(name) for name in ("principal_due_cny", "interest_due_cny", "reckoned_to")}
            row |= {"findings": "; ".join(own), "debt_note": worded(debt, "note", language) or None}
            row |= claim.prediction
            row["facts"] = "; ".join(fact["fact"] for fact in case.facts if fact["value"])
            row["uncertain_facts"] = "; ".join(fact["fact"] for fact in case.facts if fact["band"] == "uncertain")
            row["comparables"] = "; ".join(each.citation for each in estimate.lending_precedents.get(doc_id, ()))
            yield {}, row


def _own_sums(plaintiff: Plaintiff) -> Row:
    is_known = plaintiff.order["predicted_twd"] is not None
    left = dict(zip(_order_names("left_to_pay"), plaintiff.left_to_pay, strict=True))
    return _solatium("", plaintiff.solatium) | (left if is_known else dict.fromkeys(left))


def _account(plaintiff: Plaintiff) -> Row:
    return {
        "account_other_heads_twd": sum(head.claimed or 0 for head in plaintiff.heads if head.name != "solatium"),
        "unitemised_twd": plaintiff.unitemised,
        "account_fault_percent": plaintiff.order["predicted_fault_percent"],
        "fault_given": plaintiff.fault_given,
        "account_received_twd": plaintiff.order["predicted_deduction_twd"],
        **{f"left_to_pay_at_{percent}_twd": amount for percent, amount in plaintiff.at_fault.items()},
    }


def _reasons(plaintiff: Plaintiff, first: Solatium, language: Language) -> Row:
    unusual = [each["out_of_range_factors"] for each in (first.prediction, plaintiff.order) if each.get("out_of_range")]
    return {
        "main_factors": "; ".join(
            [f"{_stated(name, first.factors.get(name), language)} ({part:+,})" for name, part in first.main_factors]
        ),
        "comparables": "; ".join([_cited(each, language) for each in first.comparables]),
        "cautions": " ".join(plaintiff_cautions(plaintiff, language)),
        "basis": first.prediction.get("basis", "not_claimed"),
        "reason": first.prediction.get("reason"),
        "out_of_range": bool(unusual),
        "out_of_range_factors": ",".join(dict.fromkeys(",".join(unusual).split(","))) or None,
        "model_version": first.prediction.get("model_version"),
        "order_model_version": plaintiff.order["model_version"],
    }


def _cited(precedent: Precedent, language: Language) -> str:
    fate = f", {precedent.fate(language)}" if precedent.appeal else ""
    return f"{precedent.citation} ({precedent.awarded_twd:,}{fate})"


@lru_cache(maxsize=4096)
def _stated(name: str, value: object, language: Language) -> str:
    return stated(name, {name: value}, language)


def _totals(scope: str, totals: Totals) -> Row:
    row = _solatium(scope, totals.solatium)
    row.update(zip(_order_names(f"{scope}left_to_pay"), totals.left_to_pay, strict=True))
    row.update(zip(_order_names(f"{scope}covered"), totals.covered or (), strict=False))
    return row


def _solatium(scope: str, total: Total) -> Row:
    return {f"{scope}predicted_twd": total.predicted, f"{scope}low_twd": total.low, f"{scope}high_twd": total.high}


@cache
def _order_names(stem: str) -> list[str]:
    return [f"{stem}_twd", *(f"{stem}_{part}_twd" for part in Order._fields[1:])]
