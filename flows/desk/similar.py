"""The decided cases nearest to a file's cases, or to a published one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from flows.desk.lookup.documents import find_document, suits_of
from flows.desk.lookup.lending_precedents import LendingPrecedent, find_lending_precedents
from flows.desk.lookup.precedents import Precedent, find_precedents
from flows.desk.lookup.publication import Publication, publication
from flows.desk.lookup.setting import setting
from flows.desk.words import messages
from flows.errors import UsageError
from flows.home import Home, HomeLike
from flows.references import read_references
from ljp_engine.precedents.lending import COLUMNS
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.suits.solatium import DEATH, INJURY, NEIGHBOURS
from warehouse.schema.table import Row
from warehouse.text_search import TextSearch, pattern_of

_AROUND, _PROBLEMS_SHOWN = 30, 20


class Matches(NamedTuple):
    """The precedents for one plaintiff, or for one lending case."""

    asked: Row
    """Its row of `factors`, `injury_factors` or `cases`."""
    precedents: Sequence[Precedent | LendingPrecedent]


@dataclass
class Similar:
    matches: list[Matches] = field(default_factory=list)
    passages: dict[str, str] = field(default_factory=dict)
    """By a precedent's doc_id, the masked passage around the first of the words."""
    labels: dict[tuple[str, int], str] = field(default_factory=dict)
    """By doc_id and plaintiff_no, the case and the name that a sheet gives."""
    problems: list[str] = field(default_factory=list)
    """The file's documents that could not be compared, each with its cause."""


def similar(
    case: str | Path,
    home: HomeLike = None,
    *,
    top: int = NEIGHBOURS,
    where: str | None = None,
    words: Sequence[str] | str = (),
) -> Similar:
    """`case` is a file or a folder, or a published document's id or citation.

    `where` is an SQL condition on the decided cases, whose judgments must also hold all the `words`.
    """
    if not str(case).strip():
        raise UsageError("Name a file, a document or a citation.")
    if top < 1:
        raise UsageError("Ask for at least one precedent.")
    at, result = Home.at(home), Similar()
    words = words.split() if isinstance(words, str) else words
    with publication(at) as published:
        tables = _of_file(Path(case), at, result) if _is_file(case) else _of_document(published, str(case))
        search = TextSearch(at.texts, words) if words else None
        result.matches = list(_matches(published, tables, top, where, search.holds if search else None))
    if not result.matches:
        causes = messages.one_a_line(messages.first_of(result.problems, _PROBLEMS_SHOWN)) or messages.NO_SOLATIUM
        raise InputError(messages.NOTHING_TO_COMPARE.message(case=case, causes=causes))
    if search:
        shown = {p.doc_id: isinstance(p, LendingPrecedent) for matches in result.matches for p in matches.precedents}
        result.passages = {i: _passage(search.text(i), words[0], mainland=mainland) for i, mainland in shown.items()}
    return result


def _is_file(case: str | Path) -> bool:
    try:
        return isinstance(case, Path) or Path(case).exists()
    except OSError:  # too long for a name
        return False


def _matches(
    published: Publication,
    tables: dict[str, pa.Table],
    top: int,
    where: str | None,
    accept: Callable[[str], bool] | None,
) -> Iterator[Matches]:
    for suit in (DEATH, INJURY):
        if factors := tables.get(suit.items.name):
            found = find_precedents(published, suit, factors, top, where=where, accept=accept)
            yield from (Matches(row, found[row["doc_id"], row["plaintiff_no"]]) for row in factors.to_pylist())
    if tables.get("cases"):
        cases = find_lending_precedents(published, tables, top, where=where, accept=accept)
        yield from (Matches(row, cases[row["doc_id"]]) for row in tables["cases"].to_pylist())


def _of_document(published: Publication, wanted: str) -> dict[str, pa.Table]:
    try:
        document = find_document(published, wanted)
    except InputError as error:
        raise InputError(f"There is no such file. {error}" if Path(wanted).suffix else str(error)) from error
    is_lending = any(suit.tables is LENDING for suit in suits_of(document))
    names = COLUMNS if is_lending else (DEATH.items.name, INJURY.items.name)
    return {name: published.table(f"FROM {name} WHERE doc_id = ? ORDER BY 1, 2", document["doc_id"]) for name in names}


def _of_file(path: Path, home: Home, result: Similar) -> dict[str, pa.Table]:
    from extractors.sheets.sheet import BadSheet, SheetDetails
    from flows.desk.cases.worksheets import Reader
    from flows.extract import extractions

    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for extraction in extractions([path], reader=Reader(setting(home, "headers") or {}, None)):
        read, details = extraction.rows, extraction.details
        if isinstance(details, BadSheet):
            result.problems += [messages.about(extraction.doc_id, each) for each in details.problems]
            details = details.rest or details
        elif problem := messages.why_left_out(extraction):
            result.problems.append(problem)
        elif read.get("cases") and not read["claims"]:
            result.problems.append(messages.about(extraction.doc_id, messages.NO_CLAIM))
            continue
        if isinstance(details, SheetDetails):
            read = details.rows
            for number, line in enumerate(details.sheet.lines, 1):
                result.labels[extraction.doc_id, number] = " ".join(
                    filter(None, map(line.values.get, ("case", "name")))
                )
        for name, new in read.items():
            rows[name] += new
    tables = {table.name: table.from_rows(rows[table.name]) for table in (DEATH.items, INJURY.items, *LENDING.inputs)}
    if rows["cases"]:
        from ljp_engine.lending import apply_law

        tables |= apply_law({**tables, **read_references(home, LENDING)})
    return tables


def _passage(text: str, word: str, *, mainland: bool) -> str:
    """Masked before it is cut, so that no part of a name shows. Empty where the word itself is masked."""
    if mainland:
        from extractors.mainland.document.people import People
        from extractors.mainland.judgment import read_judgment
        from extractors.mainland.masking import mask_passage

        people = People()
        masked = mask_passage(read_judgment(text, people, None).cleaned.text, people)
    else:
        from extractors.taiwan.masking import name_spans
        from extractors.text.masking import apply_masks

        masked = apply_masks(text, name_spans(text))
    masked = "".join(masked.split())
    found = re.search(pattern_of(word), masked)
    return f"…{masked[max(found.start() - _AROUND, 0) : found.end() + _AROUND]}…" if found else ""
