"""Scoring open cases now, without storing them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from extractors.language import Choice
from extractors.sheets.layout import MAPPING_ADVICE, suggestions
from extractors.sheets.rows import Sheet
from extractors.sheets.sheet import BadSheet, SheetDetails
from extractors.taiwan.details import TaiwanDetails
from flows import suits
from flows.desk.cases.lending import LendingCase, lending_cases
from flows.desk.cases.plaintiffs import Plaintiff, Totals, of_sheet, of_text
from flows.desk.cases.scoring import score
from flows.desk.cases.worksheets import Reader
from flows.desk.lookup.lending_precedents import LendingPrecedent, find_lending_precedents
from flows.desk.lookup.publication import publication_if_any
from flows.desk.words import messages
from flows.desk.words.columns import own_columns
from flows.extract import extractions
from flows.home import Home, HomeLike
from flows.in_use import in_use
from flows.settings import load_settings
from ljp_engine.protocols import Tables
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.records import Extraction, InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.table import Row

_PROBLEMS_SHOWN = 200


class Source(NamedTuple):
    rows: dict[str, list[Row]]
    """What was extracted, by table, with the evidence."""
    text: str | None
    """The original of a Taiwanese document, into which the evidence points. It is not masked."""


@dataclass
class Estimate:
    on: date
    lang: Choice = "en"
    plaintiffs: list[Plaintiff] = field(default_factory=list)
    cases: dict[str, Totals] = field(default_factory=dict)
    """By case_id."""
    total: Totals | None = None
    lending: list[LendingCase] = field(default_factory=list)
    lending_tables: Tables = field(default_factory=dict)
    """The suit's inputs, references and outputs."""
    lending_model: Any = None
    lending_precedents: dict[str, list[LendingPrecedent]] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    """By doc_id."""
    notes: list[str] = field(default_factory=list)
    """What was assumed or passed over."""
    problems: list[str] = field(default_factory=list)
    """Each document or cell that kept a case from being estimated, with its cause. These and the notes are in English;
    `extractors.language.translated` gives their Chinese."""

    @property
    def is_partial(self) -> bool:
        """Whether the total leaves out some of what was given."""
        return bool(self.problems)


def estimate(
    paths: Iterable[str | Path] | str | Path,
    home: HomeLike = None,
    *,
    fault_percent: float | None = None,
    on: date | None = None,
    lang: Choice | None = None,
    headers: Mapping[str, str] | None = None,
    worksheets: Sequence[str] = (),
) -> Estimate:
    """Sheets of plaintiffs, complaints and hearings. A home, if there is one, gives the models and the comparables.

    `fault_percent` is the victim's share of fault, for plaintiffs whose file states none. `on`, by default today, is
    the day to which interest runs, and the filing day of an undated draft. `headers` adds to the home's mapping.
    """
    at, result = Home.at(home), Estimate(on or date.today())
    settings = load_settings(at, lang=lang)
    reader = Reader(settings.headers | dict(headers or {}), worksheets, result.notes)
    lending: defaultdict[str, list[Row]] = defaultdict(list)
    for extraction in _each_once(
        extractions([paths] if isinstance(paths, str | Path) else paths, reader=reader), result
    ):
        _add(result, extraction, lending)
    if not result.plaintiffs and not lending["claims"]:
        result.problems += [messages.about(case["doc_id"], messages.NO_CLAIM) for case in lending["cases"]]
        causes = messages.one_a_line(messages.first_of(result.problems, _PROBLEMS_SHOWN)) or messages.NO_DOCUMENT
        raise InputError(messages.NOTHING_TO_ESTIMATE.message(causes=causes))
    result.lang = settings.lang or result.lang
    if result.plaintiffs:
        _estimate_plaintiffs(result, at, fault_percent)
    if lending["cases"]:
        _estimate_lending(result, lending, at, settings.device)
    return result


def _each_once(found: Iterable[Extraction], result: Estimate) -> Iterator[Extraction]:
    """Taiwanese cases are added up, so a copy, or a second judgment of a case, would count twice."""
    by_content: dict[str, str] = {}
    by_case: dict[str, str] = {}
    for extraction in found:
        doc_id = extraction.doc_id
        details = extraction.details.rest if isinstance(extraction.details, BadSheet) else extraction.details
        if not isinstance(details, TaiwanDetails | SheetDetails):
            yield extraction
            continue
        content = details.text if isinstance(details, TaiwanDetails) else details.sheet.text
        case_id = next((row["case_id"] for row in details.rows.get(ACCOUNTS.name, ())), doc_id)
        if (first := by_content.setdefault("".join(content.split()), doc_id)) != doc_id:
            result.notes.append(messages.COPY.message(doc_id=doc_id, first=first))
        elif (first := by_case.setdefault(case_id, doc_id)) != doc_id:
            result.problems.append(messages.about(doc_id, messages.SAME_CASE.message(first=first)))
        else:
            yield extraction


def _add(result: Estimate, extraction: Extraction, lending: dict[str, list[Row]]) -> None:
    doc_id, details = extraction.doc_id, extraction.details
    if isinstance(details, BadSheet):
        result.problems += [messages.about(doc_id, problem) for problem in details.problems]
        if details.rest:
            _add_sheet(result, doc_id, details.rest)
    elif isinstance(details, SheetDetails):
        _add_sheet(result, doc_id, details)
    elif problem := messages.why_left_out(extraction):
        result.problems.append(problem)
    elif isinstance(details, TaiwanDetails) or LENDING.items.name in extraction.rows:
        if extraction.status != "open":
            result.notes.append(messages.DECIDED.message(doc_id=doc_id))
        result.lang = "zh"
        if isinstance(details, TaiwanDetails):
            result.plaintiffs += of_text(details)
        for table in LENDING.inputs:
            lending[table.name] += extraction.rows.get(table.name, ())
        result.sources[doc_id] = Source(extraction.rows, details.text if isinstance(details, TaiwanDetails) else None)
    elif any(extraction.rows.values()):
        result.problems.append(messages.about(doc_id, messages.ONLY_BY_A_RUN))


def _add_sheet(result: Estimate, doc_id: str, details: SheetDetails) -> None:
    sheet = details.sheet
    result.plaintiffs += of_sheet(details)
    result.notes += [*sheet.notes, *_unread_columns(sheet)]
    result.sources[doc_id] = Source(details.rows, None)
    if 2 * sum(not sheet.header[index].isascii() for index in sheet.headings) >= len(sheet.headings):
        result.lang = "zh"


def _unread_columns(sheet: Sheet) -> list[str]:
    own = set(own_columns(sheet.header))
    unread = [name for name, column in zip(sheet.header, sheet.read_as, strict=True) if name in own and not column]
    if not (unread := [name for name in unread if name.strip()]):
        return []
    notes: list[str] = [messages.ONLY_KEPT.message(columns=", ".join(unread))]
    if guesses := suggestions([name for name in unread if name not in sheet.set_aside]):
        notes.append(messages.TO_USE_ONE.message(advice=MAPPING_ADVICE, guesses="; ".join(guesses)))
    return notes


def _estimate_plaintiffs(result: Estimate, home: Home, fault_percent: float | None) -> None:
    for plaintiff in result.plaintiffs:
        if not plaintiff.fault_given:
            plaintiff.account["victim_fault_percent"] = fault_percent
    result.cases, result.total = score(result.plaintiffs, home, result.on)
    solatia = [each for plaintiff in result.plaintiffs for each in plaintiff.solatia]
    if any(each.main_factors for each in solatia) and not any(each.comparables for each in solatia):
        result.notes.append(messages.NO_COMPARABLES.message(home=home.root))


def _estimate_lending(result: Estimate, rows: dict[str, list[Row]], home: Home, device: str) -> None:
    used = in_use(home, suits.of_model(LENDING.model), device)
    assert used  # it has a starter
    tables = {table.name: table.from_rows(rows[table.name]) for table in LENDING.inputs} | dict(used.references)
    result.lending_model = used.trainer.load(used.info.path)
    result.lending_tables = tables | result.lending_model.score_tables(tables, result.on)
    result.lending = lending_cases(result.lending_tables)
    with publication_if_any(home) as published:
        result.lending_precedents = find_lending_precedents(published, result.lending_tables)
