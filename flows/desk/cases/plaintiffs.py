"""The Taiwanese plaintiffs of a sheet or a complaint, and what is estimated for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extractors.sheets.columns import COLUMNS, IN_SHEETS, NEVER_READ, SUIT_OF_HARM
from extractors.sheets.sheet import SheetDetails
from extractors.taiwan.accounts.derived import unitemised
from extractors.taiwan.details import TaiwanDetails
from flows.desk.lookup.precedents import Precedent
from flows.output import distinct
from ljp_engine.damages import Total
from ljp_engine.formulas.heads import Working
from ljp_engine.order import Order
from warehouse.schema.accounts import ACCOUNTS, RULED
from warehouse.schema.table import Row, names

_TYPED = {name for name, column in COLUMNS.items() if not column.derived} - NEVER_READ


@dataclass
class Solatium:
    """A plaintiff's claim as bereaved or as injured, predicted by itself."""

    harm: str
    factors: Row
    prediction: Row = field(default_factory=dict)
    main_factors: list[tuple[str, int]] = field(default_factory=list)
    comparables: list[Precedent] = field(default_factory=list)
    """The nearest first."""


class Head(NamedTuple):
    name: str
    claimed: int | None
    """None for a solatium with no figure yet, and for a head that was only worked out."""
    predicted: int
    low: int
    high: int
    by_formula: bool


@dataclass
class Plaintiff:
    case: str
    name: str
    account: Row
    """Its row of `accounts`, with the share of fault and the formulas' sums that the order assumes."""
    solatia: list[Solatium]
    """Empty where no solatium is sought; two for one who is both bereaved and injured."""
    stated: Row
    """All that is known, under a sheet's names."""
    columns: Row
    """The cells of the user's row; for a complaint, what was read, as a sheet would hold it."""
    workings: list[Working] = field(default_factory=list)
    solatium: Total = field(init=False)
    order: Row = field(init=False)
    """Its row of `account_predictions`: the heads, less this fault and these deductions, give the median."""
    left_to_pay: Order = field(init=False)
    heads: list[Head] = field(default_factory=list)
    at_fault: dict[int, int] = field(default_factory=dict)
    """The median order at other shares of the victim's fault, by percent."""

    @property
    def harm(self) -> str:
        return str(self.account["harm"])

    @property
    def unitemised(self) -> int | None:
        """What is prayed for under no head."""
        return unitemised(self.account | {"other_claimed_twd": self.stated.get("other_damages_twd")})

    @property
    def fault_given(self) -> bool:
        return self.account["victim_fault_percent"] is not None


class Totals(NamedTuple):
    plaintiffs: Sequence[Plaintiff]
    solatium: Total
    left_to_pay: Order
    covered: Order | None = None
    """What falls within the policy limits, where any case has one."""
    limit: int | None = None


def of_sheet(details: SheetDetails) -> Iterator[Plaintiff]:
    sheet, solatia = details.sheet, _solatia(details.rows)
    header = distinct(name.strip() or f"column_{number}" for number, name in enumerate(sheet.header, 1))
    for account in details.rows[ACCOUNTS.name]:
        line = sheet.lines[account["plaintiff_no"] - 1]
        yield Plaintiff(
            case=line.values.get("case") or account["case_id"],
            name=line.values.get("name") or f"#{line.number}",
            account=dict(account),
            solatia=solatia.get(account["plaintiff_no"], []),
            stated=line.values,
            columns=dict(zip(header, line.cells, strict=True)),
        )


def of_text(details: TaiwanDetails) -> Iterator[Plaintiff]:
    """Nothing that a court decided is assumed."""
    solatia = _solatia(details.rows)
    for read in details.rows[ACCOUNTS.name]:
        account: Row = read | ({} if details.is_complaint else dict.fromkeys(names(RULED)))
        own, doc_id = solatia.get(account["plaintiff_no"], []), account["doc_id"]
        name = details.names[account["plaintiff_no"]] or f"#{account['plaintiff_no']}"
        known = (own[0].factors if own else {}) | {IN_SHEETS.get(key, key): value for key, value in account.items()}
        if details.is_complaint and known["unitemised_twd"]:  # a sheet leaves it to the prayer
            known["other_damages_twd"] = known["other_damages_twd"] - known["unitemised_twd"] or None
        typed = {key: value for key, value in known.items() if key in _TYPED} | ({} if own else {"claimed_twd": 0})
        columns = {"case": doc_id, "name": name, "harm": account["harm"], **typed}
        stated = {key: value for key, value in typed.items() if value is not None}
        yield Plaintiff(doc_id, name, account, own, stated, columns)


def _solatia(rows: dict[str, list[Row]]) -> dict[int, list[Solatium]]:
    found: dict[int, list[Solatium]] = {}
    for harm, suit in SUIT_OF_HARM.items():
        for factors in rows.get(suit.items.name, ()):
            found.setdefault(factors["plaintiff_no"], []).append(Solatium(harm, factors))
    return found
