"""The documents that a typed citation, case number or case_id may mean."""

import unicodedata

from extractors.mainland.document.docket import case_id_of, find_number, short_court
from extractors.taiwan.case_numbers import case_numbers, plain, seat_named
from warehouse.duck import Connection
from warehouse.query import records
from warehouse.schema.citations import citation_of, plain_series, reference_of_jid
from warehouse.schema.courts import FORMER_NAMES, seat_of
from warehouse.schema.ids import parse_case_id, parse_jid
from warehouse.schema.records import InputError
from warehouse.schema.table import Row

_SHOWN = 10
_LONGEST = 200


def is_citation(typed: str) -> bool:
    words = plain(typed[:_LONGEST])
    return bool(parse_case_id(words) or find_number(words) or ("字" in words and case_numbers(words)))


def documents_cited(connection: Connection, typed: str) -> list[Row]:
    """Rows of `documents`, the screened out and withdrawn among them. Without a court, those of every court."""
    words = plain(typed[:_LONGEST])
    if number := find_number(words):
        court = words[: number.start()].strip("(,、") or None
        rows = records(connection, "FROM documents WHERE case_id = ? ORDER BY doc_id", [case_id_of(number, court)])
        if rows:  # before 2016 two courts might abbreviate their names alike
            return [row for row in rows if _is_at(row, court)]
    if case := parse_case_id(words):
        seat, (year, series, serial) = seat_of(case.court), (int(case.year), case.series, int(case.number))
    elif len(numbers := case_numbers(words)) == 1:
        seat, (year, series, serial) = seat_named(words) or "", numbers[0]
        if not seat and "院" in words:
            return []  # a court that is not understood must not stand for any court
    else:
        return []
    like = "FROM documents WHERE case_id LIKE ? OR case_id LIKE ? ORDER BY doc_id"
    rows = records(connection, like, [f"%,{year},%,{serial}", f"%,{year},%,{serial},%"])
    return [row for row in rows if _is_case(row, words, seat, (year, plain_series(series), serial))]


def ambiguous(typed: str, documents: list[Row], consequence: str = "") -> InputError:
    lines = [
        f"\n  {row['doc_id']}  {row['citation'] or reference_of_jid(row['doc_id']).citation or ''}  {row['status']}"
        for row in documents[:_SHOWN]
    ]
    more = f"\n  and {len(documents) - _SHOWN} more" if len(documents) > _SHOWN else ""
    return InputError(f"{typed.strip()} may mean several documents. {consequence}Give an id:{''.join(lines)}{more}")


def _is_at(document: Row, court: str | None) -> bool:
    if not (court and court.endswith("法院") and document["court"]):
        return True
    typed, own = short_court(court), unicodedata.normalize("NFKC", short_court(document["court"])).replace("台", "臺")
    return typed.endswith(own) or own.endswith(typed)


def _is_case(document: Row, words: str, seat: str, number: tuple[int, str, int]) -> bool:
    """A document that is not kept has its JID for a case_id."""
    jid = parse_jid(document["case_id"])
    case_id = jid.case_id if jid else document["case_id"]
    if not (case := parse_case_id(case_id)) or (int(case.year), plain_series(case.series), int(case.number)) != number:
        return False
    # Civil and criminal cases are numbered apart.
    own = citation_of(case_id, jid.decided_on if jid else document["decided_on"]) or ""
    if ("民事判決" in words and "附" not in words + own and "刑事" in own) or ("刑事" in words and "刑事" not in own):
        return False
    is_renamed = any(f"{former}地" in own and f"{former}地" in words for former, _ in FORMER_NAMES.values())
    return not seat or seat == seat_of(case.court) or is_renamed
