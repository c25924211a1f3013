"""A Taiwanese case as its page shows it, whether it is stored or only estimated."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from extractors.highlight import Piece, pieces
from extractors.language import Language, Words
from extractors.sheets.columns import SUIT_OF_HARM
from extractors.taiwan.masking import name_spans
from flows.desk.cases.plaintiffs import Plaintiff
from flows.desk.lookup.precedents import Fate
from flows.desk.pages.provenance import Key, Provenance, Value, key_of
from flows.desk.pages.rendering import render
from flows.desk.words.cautions import plaintiff_cautions
from flows.desk.words.values import label, stated
from flows.desk.words.workings import working_lines
from ljp_engine.order import Order
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE, PLEADED, RULED
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.factor import Factor
from warehouse.schema.table import Row, Table, names

TAIWAN_TITLE = Words("Road accident: assessment of damages", "車禍損害賠償評估")

_IN_THE_ACCOUNT = {*names((*PLEADED, *RULED)), "claimed_twd", "awarded_twd", "harm", "court", "year"}
_SOLATIUM = {"solatium_claimed_twd": "claimed_twd", "solatium_allowed_twd": "awarded_twd"}
_TAGGED = 2


@dataclass(frozen=True)
class TaiwanCase:
    name: str | None
    """Its citation, or else a label that names nobody."""
    plaintiffs: Sequence[Plaintiff]
    order: Order
    """Of them all."""
    rows: Mapping[str, Sequence[Row]]
    """What was read, by table: the evidence and what the court decided too."""
    text: str | None = None
    """The original, which is masked on its way to the page."""
    is_sheet: bool = False
    decided_on: date | None = None
    limit: int | None = None
    covered: Order | None = None
    """What falls within the policy's limit."""
    originals: dict[Key, object] = field(default_factory=dict)
    fates: Mapping[tuple[str, int], Fate] = field(default_factory=dict)
    """Of its own awards on appeal, by harm and plaintiff_no."""

    @cached_property
    def accounts(self) -> dict[int, Row]:
        """As read, by plaintiff_no. A `Plaintiff`'s own holds only what its prediction assumes."""
        read = {row["plaintiff_no"]: row for row in self.rows[ACCOUNTS.name]}
        return {(number := each.account["plaintiff_no"]): read[number] for each in self.plaintiffs}

    @cached_property
    def is_open(self) -> bool:
        return all(account["status"] == "open" for account in self.accounts.values())

    def total(self, name: str) -> int | None:
        """Of a column of `accounts`; None unless it is known for every plaintiff."""
        sums = [account[name] for account in self.accounts.values()]
        return None if None in sums else sum(sums)

    def allowed(self, plaintiff: Plaintiff) -> int | None:
        """All the heads that the court allows, or None if none was read."""
        account = self.accounts[plaintiff.account["plaintiff_no"]]
        sums = [account[head.allowed] for head in HEADS_OF_DAMAGE if account[head.allowed] is not None]
        return sum(sums) if sums else None

    @cached_property
    def pieces(self) -> list[Piece]:
        return list(pieces(self.text, name_spans(self.text), self.rows[EVIDENCE.name])) if self.text else []

    def of_account(self, plaintiff: Plaintiff, name: str) -> Value:
        number = plaintiff.account["plaintiff_no"]
        tables = (SUIT_OF_HARM[each.harm].items.name for each in plaintiff.solatia)
        keys = [(ACCOUNTS.name, number, name), (ACCOUNTS.name, None, name)]
        keys += [(table, whose, _SOLATIUM.get(name, name)) for table in tables for whose in (number, None)]
        return self._provenance.value(name, self.accounts[number][name], *keys)

    def of_solatium(self, harm: str, factors: Row, name: str) -> Value:
        return self._value(SUIT_OF_HARM[harm].items, factors, name)

    def facts(self, plaintiff: Plaintiff) -> list[Value]:
        """What else is stated or corrected, besides the sums of the account."""
        rows = [(SUIT_OF_HARM[each.harm].items, each.factors) for each in plaintiff.solatia]
        rows.append((ACCOUNTS, self.accounts[plaintiff.account["plaintiff_no"]]))
        found = {
            factor.name: value
            for table, row in rows
            for factor in table.factors
            if _is_worth_a_line(factor, value := self._value(table, row, factor.name))
        }
        return list(found.values())

    def _value(self, table: Table, row: Row, name: str) -> Value:
        keys = ((table.name, whose, name) for whose in (row["plaintiff_no"], None))
        return self._provenance.value(name, row.get(name), *keys)

    @cached_property
    def _provenance(self) -> Provenance:
        shown = [row for piece in self.pieces for row in piece.opens]
        return Provenance({key_of(row): row["evidence_no"] for row in reversed(shown)}, self.originals)


def taiwan_part(case: TaiwanCase, language: Language, place: int = 1) -> str:
    """`place` tells the anchors of a page's cases apart."""
    return render(
        "taiwan",
        language,
        case=case,
        id=f"c{place}",
        title=TAIWAN_TITLE(language),
        HEADS=HEADS_OF_DAMAGE,
        working_lines=working_lines,
        cautions=plaintiff_cautions,
        tag=lambda evidence: _tag(evidence, language),
    )


def _is_worth_a_line(factor: Factor, value: Value) -> bool:
    if factor.derived or factor.name in _IN_THE_ACCOUNT:
        return False
    # The diagnosis itself is shown, so the thirty things that follow from it need no line each.
    return value.is_corrected if factor.follows else value.is_corrected or value.value is not None


def _tag(evidence: Sequence[Row], language: Language) -> str:
    """A short name for what was read from a passage."""
    evidence = sorted(evidence, key=lambda row: row["plaintiff_no"] or math.inf)
    read = {_SOLATIUM.get(row["factor"]) or row["factor"]: row["value"] for row in evidence}
    # By its label alone, a denial would read as its opposite.
    labels = [
        stated(name, {name: False}, language) if value == "false" else label(name, language)
        for name, value in read.items()
    ]
    plaintiffs = dict.fromkeys(f"P{row['plaintiff_no']} " for row in evidence if row["plaintiff_no"])
    return "".join(plaintiffs) + "·".join(labels[:_TAGGED]) + "…" * (len(labels) > _TAGGED)
