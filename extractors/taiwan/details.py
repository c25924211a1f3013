"""What is read from a Taiwanese document beyond its rows. Importing this loads no rule."""

from dataclasses import dataclass

from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.records import Details
from warehouse.schema.table import Row, Table
from warehouse.schema.taiwan import DEFENDANT_PREFIX, FACTORS, HEADING, INJURY_FACTORS

_OF_THE_DOCUMENT = ("doc_id", "case_id", "court", "year")


@dataclass
class TaiwanDetails(Details):
    names: dict[int, str]
    """By `plaintiff_no`. A name is empty where the document gives none."""
    rows: dict[str, list[Row]]
    text: str
    is_complaint: bool

    def line(self) -> Row:
        """The status is the death claim's if there is one, and the top-level award is the first injured plaintiff's."""
        deaths, injuries = self.rows[FACTORS.name], self.rows[INJURY_FACTORS.name]
        statuses = (row["status"] for row in deaths if row["status"] != "not_assessed")
        line: Row = {"status": next(statuses, "not_assessed")} if deaths else {}
        if injuries:
            awards = (row["awarded_twd"] for row in sorted(injuries, key=lambda row: bool(row["relative_claim"])))
            line |= self._section("injured", INJURY_FACTORS) | {"awarded_twd": next(filter(None, awards), None)}
        if line.get("status") in ("assessed", "open"):
            line |= self._section("plaintiffs", FACTORS)
        if accounts := self.rows[ACCOUNTS.name]:
            line["accounts"] = [self._account(row) for row in accounts]
        return line

    def trace(self) -> list[Row]:
        """Reads the text again, so that an extraction keeps nothing for a trace that nobody asks for."""
        from extractors.taiwan.trace import trace

        traced = trace(self.text, is_complaint=self.is_complaint)
        return [reading for reading in traced if self.rows[reading["subject"]]]

    def _account(self, row: Row) -> Row:
        heads = {head.name: [row[head.claimed], row[head.allowed]] for head in HEADS_OF_DAMAGE}
        in_heads = {name for head in HEADS_OF_DAMAGE for name in (head.claimed, head.allowed)}
        own = (name for name in ACCOUNTS.names if name not in in_heads and name not in _OF_THE_DOCUMENT)
        return (
            {"name": self.names[row["plaintiff_no"]]}
            | {name: row[name] for name in own if row[name] is not None}
            | {"heads": {name: sums for name, sums in heads.items() if sums != [None, None]}}
        )

    def _section(self, key: str, table: Table) -> Row:
        def stated(row: Row, *levels: str) -> Row:
            read = (f.name for f in table.factors if f.level in levels and not f.derived and f not in HEADING)
            return {name.removeprefix(DEFENDANT_PREFIX): row[name] for name in read if row[name] is not None}

        rows = self.rows[table.name]
        plaintiffs = [
            {"name": self.names[row["plaintiff_no"]]}
            | ({"review": row["review"]} if row["review"] else {})
            | stated(row, "plaintiff")
            for row in rows
        ]
        return stated(rows[0], "case", "victim") | {"defendant": stated(rows[0], "defendant"), key: plaintiffs}
