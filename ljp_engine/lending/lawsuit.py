"""A case as the rules see it: its loans, what each claim asks, and its days. Nothing in it is the court's."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from warehouse.schema.loans import CLAIM_PARTS, LOAN_EVENTS, LOAN_STATEMENTS, LOANS
from warehouse.schema.mainland import CASES, CLAIMS
from warehouse.schema.rates import LPR_FIXINGS, RATES, Rates
from warehouse.schema.table import Row, Table

DAY = timedelta(days=1)
ACCRUING = frozenset({"interest", "penalty"})
AGREED_RATES = ("rate_pct", "rate_multiple", "overdue_rate_pct", "overdue_rate_multiple")

_FIRST_DAY, _LAST_DAY = date(1900, 1, 1), date(2200, 1, 1)
"""A day outside these is a slip of the pen, and counts as not told."""
_BEFORE_HEARING = timedelta(days=90)
_AFTER_LAST_PLEADED = timedelta(days=730)
_NO_TERMS = dict.fromkeys(LOANS.names)
_REPAYMENTS = ("principal_repaid_cny", "interest_paid_cny", "other_repaid_cny", "interest_paid_to", "repaid_in_full")
_from_json = lru_cache(maxsize=1024)(json.loads)
_WITHOUT_FACT: dict[str, Row] = {
    "interest_dispute": {"interest_agreed": "none", **dict.fromkeys(AGREED_RATES)},
    "liquidated_damages": dict.fromkeys(("penalty_rate_pct", "penalty_cny")),
    "repayment_behavior": dict.fromkeys(_REPAYMENTS),
    "term_of_repayment": {"due_on": None, "no_due_date": True},
    "term_of_guarantee": dict.fromkeys(("guarantee_months", "guarantee_ends_on", "guarantee_until_repaid")),
}


class Loan(dict[str, Any]):
    """A row of `loans`, with what was said of it."""

    __slots__ = ("events", "statements")

    def __init__(self, terms: Row, statements: dict[str, Row], events: list[Row]) -> None:
        super().__init__(terms)
        self.statements = statements
        """By factor. A value that a person set has none."""
        self.events = events

    def is_admitted(self, factor: str) -> bool:
        """By the side that it tells against, or set by a person. It then needs no proof."""
        return factor not in self.statements or self.statements[factor]["standing"] == "admitted"

    def is_disputed(self, factor: str) -> bool:
        return factor in self.statements and self.statements[factor]["standing"] == "disputed"

    def binds_lender(self, factor: str) -> bool:
        """Admitted, or the lender's own account."""
        return self.is_admitted(factor) or self.statements[factor]["said_by"] == "plaintiff"

    def quote(self, *factors: str) -> str | None:
        quotes = [self.statements[factor]["quote"] for factor in factors if factor in self.statements]
        return "……".join(dict.fromkeys(filter(None, quotes))) or None


class Claim(NamedTuple):
    row: Row
    parts: list[Row]

    def asking(self, *heads: str) -> list[Row]:
        return [part for part in self.parts if part["head"] in heads]


class Filing(NamedTuple):
    day: date
    basis: str
    earliest: date
    """Where the day is an estimate, a rule decides only if it does so for every day from this one to `latest`."""
    latest: date


@dataclass(frozen=True)
class Lawsuit:
    row: Row
    claims: list[Claim]
    """Other than for court costs."""
    loans: list[Loan]
    filing: Filing
    reckoned_to: date
    rates: Rates
    facts: Mapping[str, bool] = field(default_factory=dict)
    """Those of the ten that a person set."""
    reckoned: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What `interest` has worked out for each loan, since the ledger and each rule ask again."""

    @cached_property
    def parts(self) -> list[Row]:
        return [part for claim in self.claims for part in claim.parts]

    def asking(self, *heads: str) -> list[Row]:
        return [part for part in self.parts if part["head"] in heads]

    def has_cue(self, cue: str) -> bool:
        return cue in (self.row.get("plaintiff_cues") or ())

    @property
    def is_answered(self) -> bool:
        """False for a complaint alone, to which any defence may still come."""
        return self.row["input_kind"] == "hearing" or self.row.get("defendant_absent") is not None or self.is_defended

    @property
    def is_defended(self) -> bool:
        return bool(self.row.get("defence_characters")) and not self.row.get("defendant_absent")

    def given(self, facts: Mapping[str, bool]) -> "Lawsuit":
        """With the facts that a person set, which override what the parties say."""
        return replace(self, facts=facts, loans=[_given(loan, facts) for loan in self.loans]) if facts else self


def read_lawsuits(tables: Mapping[str, pa.Table], on: date | None = None) -> list[Lawsuit]:
    """In the order of `cases`. Any table but that and `claims` may be missing.

    Interest runs to `on`, which is also the filing day of an undated draft. Without it, interest runs to the filing
    day or to a later repayment, so that the result is the same whenever it is computed.
    """
    on = on and min(on, _LAST_DAY)
    fixings = tables[LPR_FIXINGS.name].to_pylist() if LPR_FIXINGS.name in tables else []
    rates = Rates((row["effective_date"], row["one_year_lpr_percent"]) for row in fixings) if fixings else RATES
    claims, parts, terms, statements, events = (
        _by_case(tables, table) for table in (CLAIMS, CLAIM_PARTS, LOANS, LOAN_STATEMENTS, LOAN_EVENTS)
    )
    corrected = defaultdict(list)
    for row in tables["corrections"].to_pylist() if "corrections" in tables else ():
        if row.get("subject") == LOANS.name:
            corrected[row["doc_id"]].append(row)
    lawsuits = []
    for row in _known(tables[CASES.name], CASES).to_pylist():
        doc_id = row["doc_id"]
        loans = [_loan(each, statements[doc_id], events[doc_id], corrected[doc_id]) for each in terms[doc_id]]
        asked = [
            Claim(claim, [part for part in parts[doc_id] if part["claim_no"] == claim["claim_no"]])
            for claim in claims[doc_id]
            if claim["kind"] != "costs"
        ]
        filing = _filing(row, loans, rates, on)
        loans = loans or [Loan(_NO_TERMS, {}, [])]
        paid = (
            event["happened_on"] for event in events[doc_id] if event["paid_cny"] and event["standing"] == "admitted"
        )
        lawsuits.append(Lawsuit(row, asked, loans, filing, on or max([filing.day, *filter(None, paid)]), rates))
    return lawsuits


def _known(rows: pa.Table, table: Table) -> pa.Table:
    hidden = {factor.name for factor in table.factors if factor.known == "at_ruling"} | {"fact_summary", "review"}
    known = {name: rows[name] for name in rows.column_names if name not in hidden}
    for name, column in known.items():
        if column.type == pa.date32():
            known[name] = pc.if_else(pc.and_(pc.greater(column, _FIRST_DAY), pc.less(column, _LAST_DAY)), column, None)
    return pa.table(known)


def _by_case(tables: Mapping[str, pa.Table], table: Table) -> defaultdict[str, list[Row]]:
    by_case = defaultdict(list)
    if table.name in tables:
        for row in _known(tables[table.name], table).sort_by([(key, "ascending") for key in table.key]).to_pylist():
            by_case[row["doc_id"]].append(row)
    return by_case


def _loan(terms: Row, statements: Sequence[Row], events: Sequence[Row], corrections: Sequence[Row]) -> Loan:
    number = terms["loan_no"]
    corrected = {row["factor"] for row in corrections if (row.get("loan_no") or number) == number}
    said = {
        row["factor"]: row
        for row in statements
        if row["loan_no"] == number and row["factor"] not in corrected and _is_as_read(terms[row["factor"]], row)
    }
    return Loan(terms, said, [event for event in events if event["loan_no"] in (number, None)])


def _is_as_read(value: object, statement: Row) -> bool:
    return bool((value.isoformat() if isinstance(value, date) else value) == _from_json(statement["value"]))


def _filing(row: Row, loans: Sequence[Loan], rates: Rates, on: date | None) -> Filing:
    if day := row.get("filed_on"):
        return Filing(day, "stated", day, day)
    if not (day := row.get("pending_on")):
        told = (loan[factor] for loan in loans for factor in ("lent_on", "due_on", "last_interrupted_on"))
        day = on or max([rates.known_until, *filter(None, told)])
        return Filing(day, "assumed", day, day)
    # A case with a number and no stated day is pending on 1 July of the number's year.
    numbered_then = (row.get("case_id") or "").startswith(f"（{day.year}）")
    if (day.month, day.day) == (7, 1) and (row["input_kind"] != "hearing" or numbered_then):
        return Filing(day, "case_number", day.replace(month=1), day.replace(month=12, day=31))
    if row["input_kind"] == "hearing":
        return Filing(day, "hearing", day - _BEFORE_HEARING, day)
    return Filing(day, "last_pleaded", day, day + _AFTER_LAST_PLEADED)


def _given(loan: Loan, facts: Mapping[str, bool]) -> Loan:
    changes: Row = {}
    for fact, holds in facts.items():
        if not holds:
            changes |= _WITHOUT_FACT.get(fact, {})
    if facts.get("interest_dispute"):
        changes["interest_agreed"] = "written"
    if facts.get("repayment_behavior"):
        changes |= {factor: loan[factor] for factor in _REPAYMENTS if factor != "repaid_in_full"}
    return Loan(
        loan | changes,
        {factor: row for factor, row in loan.statements.items() if factor not in changes},
        [event for event in loan.events if event["kind"] != "repayment" or facts.get("repayment_behavior", True)],
    )
