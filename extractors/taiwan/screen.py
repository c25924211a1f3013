"""The cheap first look: might this be a claim for a solatium after a death or an injury?

It runs on every document of an archive, so it scans the raw text for a few letters and never cleans it. Titles are no
guide: one such case in nine has no 交通 in its title.
"""

import re

from extractors.jurisdiction import is_taiwanese
from extractors.taiwan.docket import Docket, docket_of, heading_of
from warehouse.schema.ids import Jid, parse_jid
from warehouse.schema.records import Document, Screening


def _wrapped(*words: str) -> tuple[re.Pattern[str], ...]:
    """A pattern for each word, which a line may break anywhere. One that opens with a fixed letter scans fastest."""
    return tuple(re.compile(r"\s*+".join(re.findall(r"\[.+?\]\??|.", word))) for word in words)


_SOLATIUM = _wrapped("慰[撫藉金問]", "非財產[上之]?[之]?損", "精神[上]?[之]?[損賠補]")
_HARM = _wrapped("傷", "死", "骨折", "震盪", "醫[療藥]", "過世", "身亡")
_ACCIDENT = _wrapped("車禍", "車前狀況", "交通事故")
_COSTS = _wrapped("醫[療藥]費", "葬費")
[_TRAFFIC_SUIT] = _wrapped("交通[）)]事件")
_KIND = re.compile(r"起訴狀|判決|裁定|筆錄|支付命令")


def screen_if_taiwanese(document: Document) -> Screening | None:
    return screen(document) if document.form == "text" and is_taiwanese(document) else None


def screen(document: Document) -> Screening:
    text = document.text
    jid = parse_jid(document.doc_id)
    reason = _reason_to_leave(text, jid)
    if jid:
        docket = Docket(jid.court, jid.case_id, document.decided_on or jid.decided_on)
    elif reason:
        docket = Docket(None, None, document.decided_on)
    elif (kind := _KIND.search(heading_of(text))) and kind[0] == "起訴狀":
        return Screening("tw_complaint", "a complaint that claims a solatium")
    else:
        docket = docket_of(document)
    return Screening(
        None if reason else "tw_judgment",
        reason or "a judgment on a solatium",
        docket.case_id,
        docket.court,
        docket.decided_on,
    )


def _reason_to_leave(text: str, jid: Jid | None) -> str | None:
    if jid and not jid.is_civil:
        return "not a civil case"
    is_appeal = jid is not None and _is_an_accidents_appeal(text, jid)
    if not (is_appeal or _holds_any(text, _SOLATIUM) or _claims_costs_of_an_accident(text)):
        return "no solatium is claimed"
    heading = heading_of(text)
    kind = _KIND.search(heading)
    title = heading[: kind.start()] if kind else ""
    if kind and kind[0] in ("裁定", "支付命令"):
        return "not a judgment"
    if ("刑事" in title and "附帶" not in title) or "行政" in title:
        return "not a civil case"
    if not (is_appeal or _holds_any(text, _HARM)):
        return "no death or bodily injury"
    return None


def _is_an_accidents_appeal(text: str, jid: Jid) -> bool:
    """It may refer to the first judgment for all else, and still decides an award's fate."""
    return "上" in jid.case_id and "代位" not in text and bool(_TRAFFIC_SUIT.search(text, 0, 2000))


def _claims_costs_of_an_accident(text: str) -> bool:
    """Such a suit has an account, though no solatium. Most are insurers' (代位), which are out of scope."""
    return "車" in text and _holds_any(text, _COSTS) and _holds_any(text, _ACCIDENT) and "代位" not in text


def _holds_any(text: str, words: tuple[re.Pattern[str], ...]) -> bool:
    # `in` finds one letter many times faster than a pattern does.
    return any(word.pattern[0] in text and word.search(text) for word in words)
