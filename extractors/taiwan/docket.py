"""A judgment's court, case and date, from its JID or else from its heading."""

import re
from datetime import date
from typing import NamedTuple

from extractors.taiwan.case_numbers import court_of_series
from extractors.text.dates import find_dates
from extractors.text.legible import legible
from extractors.text.numerals import parse_serial
from warehouse.schema.courts import DISTRICTS, HIGH_COURTS, SUPREME_COURT
from warehouse.schema.ids import parse_jid
from warehouse.schema.records import Document

_COURT = re.compile(r"(?P<district>..)地方法院|高等法院(?:(?P<branch>..)分院)?|(?P<supreme>最高法院)")
_NUMBER = re.compile(
    r"(\d{2,3}|[一二三四五六七八九十百○零]{2,5})年度?(\D{1,10}?)字第?(\d{1,6}|[一二三四五六七八九十○〇0零]{1,6})號"
)
_SUMMARY_COURT = re.compile("法院(..)簡易庭")
_SIGNED = re.compile(r"中\s*華\s*民\s*國((?:\s*[^\s日]){5,13}\s*日)")


class Docket(NamedTuple):
    court: str | None
    case_id: str | None
    decided_on: date | None


def heading_of(text: str) -> str:
    """The first words, without white space."""
    return "".join(text[:400].split())[:80].replace("台", "臺")


def docket_of(document: Document, *, is_complaint: bool = False) -> Docket:
    """A date that the source gives beats the document's own."""
    if is_complaint:
        docket = _docket_of_complaint(legible(document.text))
    elif jid := parse_jid(document.doc_id):
        docket = Docket(jid.court, jid.case_id, jid.decided_on)
    else:
        docket = docket_of_text(legible(document.text))
    return docket._replace(decided_on=document.decided_on or docket.decided_on)


def docket_of_text(text: str) -> Docket:
    """Gives the court and case that the judgment's JID would."""
    heading = heading_of(text)
    number = _NUMBER.search(heading)
    court = _court_code(heading, number[2] if number else "")
    case_id = f"{court},{parse_serial(number[1])},{number[2]},{parse_serial(number[3])}" if court and number else None
    return Docket(court, case_id, _signed_on(text))


def _docket_of_complaint(text: str) -> Docket:
    """A complaint has no number or date of judgment yet, but closes by addressing a court."""
    words = "".join(text.split()).replace("台", "臺")
    closing = max(words.rfind("此致"), words.rfind("謹狀"), 0)
    address = words[closing : closing + 40]
    summary_court = _SUMMARY_COURT.search(address)
    town = summary_court[1] if summary_court else ""
    # Every summary court's 字別 opens with a letter of its town's name, or with both.
    codes = [_court_code(address.replace("刑事", ""), series) for series in (town, town[-1:] + "簡", town[:1] + "簡")]
    return Docket(next((code for code in codes if code and code[2] == "E"), codes[0]), None, None)


def _court_code(heading: str, series: str) -> str | None:
    if not (court := _COURT.search(heading.replace("板橋地方", "新北地方"))):  # its name until 2013
        return None
    if court["district"] in DISTRICTS:
        code = court_of_series(DISTRICTS[court["district"]].code, series)
    elif court["supreme"]:
        code = SUPREME_COURT
    elif not court["district"] and court["branch"] in HIGH_COURTS:
        code = HIGH_COURTS[court["branch"]]
    else:
        return None
    return code + ("M" if "刑事" in heading[: court.end() + 8] else "V")


def _signed_on(text: str) -> date | None:
    """The first date that the judge's signature follows."""
    for signed in _SIGNED.finditer(text):
        following = "".join(text[signed.end() : signed.end() + 200].split())[:34]
        if "法官" in following and "，" not in following.partition("法官")[0]:
            return next((found.value for found in find_dates("".join(signed[1].split()))), None)
    return None
