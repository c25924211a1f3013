"""A court and case number in running words: in a judgment on appeal, or as a person types a citation."""

import unicodedata
from typing import NamedTuple

from extractors.text.legible import legible
from extractors.text.numerals import parse_serial
from extractors.text.rules import Rule
from warehouse.schema.courts import DISTRICTS, HIGH_COURTS, SUMMARY_COURTS, SUPREME_COURT, seat_of

_DIGITS = "一二三四五六七八九十百千○〇零"
CASE_NUMBER = Rule(
    "case number in running words",
    rf"(?P<year>\d{{2,3}}|[{_DIGITS}]{{2,5}})(?:(?:年?度){{1,2}}|年|(?![年度月日{_DIGITS}]))(?!度)"
    rf"(?P<series>(?:(?![年月日字第號院庭判])[一-鿿()]){{1,10}}?)"
    rf"(?:字第?|第|(?=\d))(?P<number>\d{{1,6}}|[0{_DIGITS}]{{1,8}})(?:號|$|(?=\)|民事|判決|第一審))",
    [
        *("112年度中簡字第1號", "八十六年度上更(一)字第八六號", "112中簡1", "112度訴第7號", "(112年訴字7)"),
        *("112年度訴字第7民事判決", "112年度訴字第7判決", "112年度訴字第7第一審"),
    ],
    ["112年12月29日"],
)
COURT = Rule(
    "court in running words",
    rf"(?P<supreme>最高法?院)|(?P<district>{'|'.join(DISTRICTS)}|板橋)(?:地方法院|地院)"
    r"|(?:高等法院|高院)(?:(?P<branch>..)分院)?|(?P<short>..)高分院",
    [
        *("最高法院", "板橋地院", "高等法院臺中分院", "高院", "臺南高分院"),
        *(f"{district}地方法院" for district in DISTRICTS),
    ],
)
_TOWNS = {f"{town}簡易庭": code for code, town in SUMMARY_COURTS.items()}


class Printed(NamedTuple):
    """A case number as it is printed, without its court."""

    year: int
    series: str
    number: int

    def case_id(self, seat: str) -> str:
        """As the JID of a civil case would have it."""
        return f"{court_of_series(seat, self.series)}V,{self.year},{self.series},{self.number}"


def court_of_series(seat: str, series: str) -> str:
    """The code of the seat's summary court whose cases have this 字別, else the seat's own."""
    courts = next((district.summary_courts for district in DISTRICTS.values() if district.code == seat), {})
    return next((code for start, code in courts.items() if series.startswith(start)), seat)


def plain(text: str) -> str:
    """Without white space, with ASCII digits and brackets, and with 臺 for 台."""
    # NFKC in its two steps: the second then sees that nothing composes, and is twenty times faster.
    folded = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", legible(text)))
    return "".join(folded.split()).replace("台", "臺")


def case_numbers(words: str) -> list[Printed]:
    """`words` are `plain`."""
    found = ((parse_serial(m["year"]), m["series"], parse_serial(m["number"])) for m in CASE_NUMBER.finditer(words))
    return [Printed(year, series, number) for year, series, number in found if year and number]


def seat_named(words: str) -> str | None:
    """The code of the first court that `plain` words name; for a summary court, that of its district."""
    if not (court := COURT.search(words)):
        return next((seat_of(code) for town, code in _TOWNS.items() if town in words), None)
    if court["district"]:
        return DISTRICTS[court["district"].replace("板橋", "新北")].code
    return SUPREME_COURT if court["supreme"] else HIGH_COURTS.get(court["branch"] or court["short"])
