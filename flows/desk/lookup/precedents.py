"""A decided plaintiff as a lawyer would cite one: the same record for `ljp similar`, estimates and pages."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Literal, NamedTuple

import pyarrow as pa

from extractors.language import Language, Words
from flows.desk.lookup.publication import Publication, joining
from flows.desk.words.values import clauses, show
from ljp_engine.precedents.plaintiffs import Decided, columns_needed
from warehouse.duck import column_list, literal
from warehouse.schema.citations import citation_of
from warehouse.schema.prices import in_todays_prices
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.solatium import NEIGHBOURS
from warehouse.schema.table import Row
from warehouse.views import todays_prices_sql

Key = tuple[str, int]
"""doc_id and plaintiff_no."""

_FATES = {
    "upheld": Words("upheld on appeal", "上訴審維持"),
    "changed": Words("CHANGED on appeal to {twd:,}", "上訴審改判 {twd:,} 元"),
    "remanded": Words("SET ASIDE on appeal, in whole or part, and sent back", "經上訴審廢棄（全部或一部）發回"),
    "unread": Words("judgment ALTERED on appeal: check the solatium", "原判決經上訴審變更，慰撫金請查閱上訴審判決"),
}
_PARTICULARS = {
    "plaintiff_age": Words("aged {n}", "原告 {n} 歲"),
    "victim_age": Words("victim aged {n}", "被害人 {n} 歲"),
    "operations": Words("operations: {n}", "手術 {n} 次"),
    "hospital_days": Words("days in hospital: {n}", "住院 {n} 日"),
    "off_work_months": Words("months off work: {n:g}", "休養 {n:g} 個月"),
    "lost_capacity_percent": Words("capacity lost: {n:g}%", "勞動能力減損 {n:g}%"),
}
_DRUNK = Words("drunk driving", "被告酒駕")
_LONGEST_DIAGNOSIS = 48
_SHOWN = {
    "doc_id", "plaintiff_no", "case_id", "court", "year", "relation", "injury_description", "drunk_driving",
    "claimed_twd", "awarded_twd", "victim_fault_percent", *_PARTICULARS,
}  # fmt: skip


class Fate(NamedTuple):
    """What became of an award on appeal: a row of the view `award_appeals`."""

    result: Literal["upheld", "changed", "remanded", "unread"]
    awarded_twd: int | None
    """The solatium on appeal, where it was read."""
    doc_id: str
    citation: str
    sentence: str | None

    @property
    def changed(self) -> bool:
        """Whether the award cannot be cited as it stands, or not without reading the appeal."""
        return self.result != "upheld"

    def words(self, language: Language = "en") -> str:
        cited = f" ({self.citation})" if language == "en" else f"（{self.citation}）"
        return _FATES[self.result](language, twd=self.awarded_twd) + cited


class Precedent(NamedTuple):
    doc_id: str
    plaintiff_no: int
    harm: str
    citation: str
    """The doc_id where there is none."""
    decided_on: date | None
    judge: str | None
    factors: Row
    """Those that are shown."""
    claimed_twd: int | None
    awarded_twd: int
    fault_percent: float | None
    sentence: str | None
    """The court's own, masked."""
    appeal: Fate | None
    """None where the home holds no appeal, which does not show that there was none."""
    distance: float

    @property
    def awarded_today_twd(self) -> int:
        return in_todays_prices(self.awarded_twd, self.factors["year"])

    @property
    def changed(self) -> bool:
        return bool(self.appeal and self.appeal.changed)

    def fate(self, language: Language = "en") -> str:
        return self.appeal.words(language) if self.appeal else ""

    def who(self, language: Language = "en") -> str:
        return particulars(self.factors, language)


def particulars(factors: Row, language: Language = "en") -> str:
    """A plaintiff's relation and ages, or injuries."""
    diagnosis = show("injury_description", factors.get("injury_description") or "")
    if len(diagnosis) > _LONGEST_DIAGNOSIS:
        diagnosis = diagnosis[:_LONGEST_DIAGNOSIS].rsplit("、", 1)[0] + "…"
    parts = [
        show("relation", factors["relation"], language) if factors.get("relation") else "",
        diagnosis,
        *(words(language, n=round(factors[name], 1)) for name, words in _PARTICULARS.items() if factors.get(name)),
        _DRUNK(language) if factors.get("drunk_driving") else "",
    ]
    return clauses(parts, language)


def find_precedents(
    published: Publication | None,
    suit: SuitTables,
    factors: pa.Table,
    top: int = NEIGHBOURS,
    *,
    where: str | None = None,
    accept: Callable[[str], bool] | None = None,
) -> dict[Key, list[Precedent]]:
    """For each of these rows of the suit's items, the nearest decided plaintiffs, each of another case.

    `where` is a person's SQL condition on them, and `accept` is asked about their doc_ids.
    """
    keys = _keys(factors)
    if not published:
        return {key: [] for key in keys}
    decided = Decided(suit.items, _pool(published, suit, where))
    ids = decided.rows["doc_id"]
    matches = list(decided.nearest(factors, top, accept and (lambda row: accept(ids[row].as_py()))))
    others = _keys(decided.rows.select(suit.items.key).take(pa.array([match[2] for match in matches], pa.int64())))
    found = [(keys[query], other, distance) for (query, _, _, distance), other in zip(matches, others, strict=True)]
    return {key: [] for key in keys} | _precedents(published, suit, found)


def stored_precedents(published: Publication, suit: SuitTables, doc_id: str) -> dict[Key, list[Precedent]]:
    """Those that the last run found for each of a document's plaintiffs."""
    assert suit.comparables
    found = [
        ((doc_id, row["plaintiff_no"]), (row["comparable_doc_id"], row["comparable_plaintiff_no"]), row["distance"])
        for row in published.about(suit.comparables.name, doc_id)
    ]
    return _precedents(published, suit, found)


def fates(published: Publication, doc_id: str) -> dict[tuple[str, int], Fate]:
    """Of a document's own awards, by harm and plaintiff_no."""
    return {(row["harm"], row["plaintiff_no"]): _fate(row) for row in published.about("award_appeals", doc_id)}


def among(doc_ids: Iterable[str]) -> str:
    """The condition for these documents' rows."""
    return f"doc_id IN ({', '.join(map(literal, sorted(set(doc_ids)))) or 'NULL'})"


def _pool(published: Publication, suit: SuitTables, where: str | None) -> pa.Table:
    columns, rows = column_list(tuple(columns_needed(suit.items))), f"FROM {suit.items.name} WHERE status = 'assessed'"
    if not where:
        return published.table(f"SELECT {columns} {rows}")
    described = f"SELECT *, {todays_prices_sql('awarded_twd', 'year')} AS awarded_today_twd {rows}"
    joins = joining("documents WHERE kind NOT NULL", "doc_id", "citation", "court_name", "judge", "decided_on")
    joins |= joining(
        f"award_appeals WHERE harm = '{suit.name}'", "doc_id, plaintiff_no", "appeal", "appeal_awarded_twd"
    )
    return published.narrowed(described, joins, where, columns)


def _precedents(
    published: Publication, suit: SuitTables, found: list[tuple[Key, Key, float]]
) -> dict[Key, list[Precedent]]:
    if not found:
        return {}
    keys, harm = {key for _, key, _ in found}, suit.name
    chosen = among(doc_id for doc_id, _ in keys)

    def by_plaintiff(sql: str) -> dict[Key, Row]:
        return {(row["doc_id"], row["plaintiff_no"]): row for row in published.rows(sql)}

    shown = column_list(tuple(name for name in suit.items.names if name in _SHOWN))
    factors = by_plaintiff(f"SELECT {shown} FROM {suit.items.name} WHERE {chosen}")
    sentences = by_plaintiff(f"FROM award_sentences WHERE {chosen} AND harm = '{harm}'")
    # The view matches all the home's appeals before it filters them.
    is_appealed = published.rows(f"FROM (SELECT first_instance_doc_id AS doc_id FROM appeals) WHERE {chosen} LIMIT 1")
    appeals = by_plaintiff(f"FROM award_appeals WHERE {chosen} AND harm = '{harm}'") if is_appealed else {}
    cited = published.rows(f"SELECT doc_id, citation, decided_on, judge FROM documents WHERE {chosen}")
    documents = {row["doc_id"]: row for row in cited}

    def precedent(key: Key) -> Precedent:
        row, document = factors[key], documents[key[0]]
        return Precedent(
            *key,
            harm=harm,
            citation=document["citation"] or citation_of(row["case_id"], document["decided_on"]) or key[0],
            decided_on=document["decided_on"],
            judge=document["judge"],
            factors=row,
            claimed_twd=row["claimed_twd"],
            awarded_twd=row["awarded_twd"],
            fault_percent=row["victim_fault_percent"],
            sentence=sentences.get(key, {}).get("sentence"),
            appeal=_fate(appeals[key]) if key in appeals else None,
            distance=0,
        )

    by_key = {key: precedent(key) for key in keys}
    precedents: dict[Key, list[Precedent]] = {}
    for query, key, distance in found:
        precedents.setdefault(query, []).append(by_key[key]._replace(distance=distance))
    return precedents


def _keys(plaintiffs: pa.Table) -> list[Key]:
    return list(zip(plaintiffs["doc_id"].to_pylist(), plaintiffs["plaintiff_no"].to_pylist(), strict=True))


def _fate(row: Row) -> Fate:
    citation = row["appeal_citation"] or row["appeal_doc_id"]
    return Fate(row["appeal"], row["appeal_awarded_twd"], row["appeal_doc_id"], citation, row["appeal_sentence"])
