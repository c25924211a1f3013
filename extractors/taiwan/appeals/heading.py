"""What a judgment on appeal says before its reasons: the judgment that is appealed, and the ruling on it."""

from datetime import date
from typing import NamedTuple

from extractors.taiwan.case_numbers import case_numbers, plain, seat_named
from extractors.text.dates import find_dates
from extractors.text.rules import Rule
from warehouse.schema.courts import DISTRICT_OF, seat_of

_OPENING_CHARACTERS = 12_000
_LONGEST_RECITAL = 400

RECITAL = Rule(
    "the recital of an appeal",
    r"(?:對於?|不服|上訴人(?=民國))(?P<appealed>[^。]{4,140}?(?:判決|裁判)[^。]{0,100}?)(?:提起|聲明|提出|各自?|一部)[^。,]{0,12}?上訴",
    [
        *("對於本院111年度中簡字第1號第一審判決提起上訴", "不服本院第一審裁判,聲明上訴"),
        *("對本院第一審判決提出上訴", "對於本院第一審判決各自上訴", "對於本院第一審判決一部上訴"),
        "上訴人民國112年1月3日本院第一審判決提起上訴",
    ],
)
RULING_OPENS = Rule("an appeal's ruling opens", r"主文|判決如[下左](?![:,。]?主文)", ["主文", "判決如左:上訴駁回"])
RULING_ENDS = Rule(
    "an appeal's ruling ends",
    r"(?<=[。)])(?:事實|理由)|事實[及與]理由|[壹甲一]、(?:程序|本件)",
    ["負擔。事實", "負擔。理由", "負擔事實及理由", "壹、程序", "一、本件"],
)
SET_ASIDE = Rule(
    "set aside",
    r"廢棄|(?:原|第一審)判決[^。]{0,400}?撤銷",
    ["原判決廢棄", "原判決撤銷", "第一審判決關於被告部分撤銷"],
)
SENT_BACK = Rule("sent back", r"發[回交]|移送", ["發回臺灣高等法院", "移送於臺灣臺中地方法院"])
DISMISSED = Rule("appeal dismissed", r"上訴[^。]{0,60}?駁回|駁回[^。]{0,12}?上訴", ["上訴駁回", "駁回兩造之上訴"])


class Heading(NamedTuple):
    appealed_case_id: str | None
    appealed_on: date | None
    result: str | None


def read_heading(text: str, court: str | None) -> Heading | None:
    """None for a judgment that decides no appeal, such as one on a retrial. `court` is the judgment's own code."""
    words = plain(text[:_OPENING_CHARACTERS])
    opens = RULING_OPENS.search(words)
    if not opens or "上訴人" not in words[: opens.start()]:
        return None
    ends = RULING_ENDS.search(words, opens.end())
    result = _result(words[opens.end() : ends.start() if ends else opens.end() + _LONGEST_RECITAL])
    start = max(words.rfind("當事人", 0, opens.start()), opens.start() - _LONGEST_RECITAL, 0)
    if not (recital := RECITAL.search(words, start, opens.end())):
        return Heading(None, None, result) if result else None
    appealed = recital["appealed"]
    day = next((found.value for found in find_dates(appealed)), None)
    numbers, seat = case_numbers(appealed), seat_named(appealed)
    # A district court hears appeals from its own summary courts alone.
    if court and (court[:3] in DISTRICT_OF or (not seat and "本院" in appealed)):
        seat = seat_of(court)
    return Heading(numbers[0].case_id(seat) if numbers and seat else None, day, result)


def _result(ruling: str) -> str | None:
    if SET_ASIDE.search(ruling):
        return "remanded" if SENT_BACK.search(ruling) else "changed"
    return "dismissed" if DISMISSED.search(ruling) else None
