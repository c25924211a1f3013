"""Scoring open cases now, without storing them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from extractors.sheets.columns import SUIT_OF_HARM, UNKNOWN_WHILE_OPEN
from extractors.sheets.rows import Sheet
from extractors.sheets.sheet import SheetDetails
from extractors.taiwan.details import TaiwanDetails
from flows import suits
from flows.desk.estimate_solatium import Plaintiff, Totals, score
from flows.desk.lending import LendingCase, lending_cases
from flows.extract import extractions
from flows.home import Home, HomeLike
from flows.output import distinct
from ljp_engine.damages.payable import Account
from ljp_engine.registry import Registry
from warehouse.schema.records import Extraction, InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.table import Row


@dataclass
class Estimate:
    plaintiffs: list[Plaintiff] = field(default_factory=list)
    cases: dict[str, Totals] = field(default_factory=dict)
    """By case_id."""
    total: Totals | None = None
    lending: list[LendingCase] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or passed over."""
    problems: list[str] = field(default_factory=list)
    """Documents that could not be estimated, each with its cause."""


def estimate(
    paths: Iterable[str | Path] | str | Path, home: HomeLike = None, *, fault_percent: float | None = None
) -> Estimate:
    """Sheets of plaintiffs, complaints and hearings. A home, if there is one, gives the models and the comparables.

    `fault_percent` is the victim's share of fault, for plaintiffs whose file states none.
    """
    at, result = Home.at(home), Estimate()
    lending: defaultdict[str, list[Row]] = defaultdict(list)
    for extraction in extractions([paths] if isinstance(paths, str | Path) else paths):
        if extraction.status in ("refused", "failed", "out_of_scope"):
            result.problems.append(f"{extraction.doc_id}: {extraction.line()['reason']}")
            continue
        if extraction.status != "open":
            result.notes.append(f"{extraction.doc_id} is already decided. It is scored as if it were not.")
        if isinstance(details := extraction.details, SheetDetails):
            result.plaintiffs += _of_sheet(extraction, details.sheet)
            result.notes += _sheet_notes(details.sheet)
        elif isinstance(details, TaiwanDetails):
            result.plaintiffs += _of_text(extraction, details.names)
        elif LENDING.items.name in extraction.rows:
            for table in LENDING.inputs:
                lending[table.name] += extraction.rows.get(table.name, ())
        elif any(extraction.rows.values()):
            result.problems.append(f"{extraction.doc_id}: this kind of suit is scored only by a run, from the inbox")
    if not result.plaintiffs and not lending["claims"]:
        result.problems += [f"{case['doc_id']}: no claim was found" for case in lending["cases"]]
        raise InputError("Nothing to estimate. " + ("\n".join(result.problems[:20]) or "There is no document."))
    if result.plaintiffs:
        _estimate_solatium(result, at, fault_percent)
    if lending["cases"]:
        result.lending = _estimate_lending(lending, at)
    return result


def _estimate_solatium(result: Estimate, home: Home, fault_percent: float | None) -> None:
    cases = defaultdict(list)
    for plaintiff in result.plaintiffs:
        cases[plaintiff.factors["case_id"]].append(plaintiff)
        if fault_percent is not None and plaintiff.factors["victim_fault_percent"] is None:
            plaintiff.account = plaintiff.account._replace(fault_percent=fault_percent)
    score(result.plaintiffs, home)
    result.cases = {case_id: Totals.of(plaintiffs) for case_id, plaintiffs in cases.items()}
    result.total = Totals.of(result.plaintiffs) if len(cases) > 1 else next(iter(result.cases.values()))
    predicted, low, high = result.total.left_to_pay
    if len(cases) > 1 and predicted - low < (high - low) / 10:
        result.notes.append(
            "Each prediction is a typical outcome, and surprises are larger upwards than downwards, so the sum over "
            "many cases lies low in its range. Set a reserve by the range."
        )
    if not any(plaintiff.comparables for plaintiff in result.plaintiffs):
        result.notes.append(f"There are no comparables: {home.root} holds no decided cases. See `ljp backfill`.")


def _estimate_lending(rows: dict[str, list[Row]], home: Home) -> list[LendingCase]:
    tables = {table.name: table.from_rows(rows[table.name]) for table in LENDING.inputs}
    model = suits.of_model(LENDING.model).trainer.load(Registry(home.models).in_use(LENDING.model).path)
    return lending_cases({**tables, **model.score_tables(tables)})


def _of_sheet(extraction: Extraction, sheet: Sheet) -> Iterator[Plaintiff]:
    header = distinct(name.strip() or f"column_{number}" for number, name in enumerate(sheet.header, 1))
    rows = {row["plaintiff_no"]: row for table in extraction.rows.values() for row in table}
    for plaintiff_no, line in enumerate(sheet.lines, 1):
        factors, stated = rows[plaintiff_no], line.values
        yield Plaintiff(
            case=stated.get("case") or factors["case_id"],
            name=stated.get("name") or f"row {line.number}",
            harm=stated["harm"],
            factors=factors,
            account=Account.of(stated),
            columns=dict(zip(header, line.cells, strict=True)),
        )


def _sheet_notes(sheet: Sheet) -> list[str]:
    unread = [name for name, column in zip(sheet.header, sheet.read_as, strict=True) if name and not column]
    if "predicted_twd" in unread:  # an earlier estimate's own columns start here
        unread = unread[: unread.index("predicted_twd")]
    kept = [f"These columns are no factors, and are only kept: {', '.join(unread)}."] if unread else []
    return [*sheet.notes, *kept]


def _of_text(extraction: Extraction, names: dict[int, str]) -> Iterator[Plaintiff]:
    for harm, suit in SUIT_OF_HARM.items():
        typed = {factor.name for factor in suit.items.factors if not factor.derived} - UNKNOWN_WHILE_OPEN
        for factors in extraction.rows.get(suit.items.name, ()):
            name = names[factors["plaintiff_no"]]
            read = {column: value for column, value in factors.items() if column in typed}
            columns = {"case": extraction.doc_id, "name": name, "harm": harm, **read}
            yield Plaintiff(extraction.doc_id, name, harm, factors, Account.of(factors), columns)
