"""What a sum of solatium is in its passage: the claim, the award, or neither, and how surely."""

import re
from dataclasses import dataclass
from typing import Literal

from extractors.taiwan.judgment import Judgment
from extractors.taiwan.parties import PLAINTIFF
from extractors.taiwan.sums import Figure
from extractors.text.rules import Rule

Stage = Literal["claimed", "awarded"]
ITEM = "item of a list"
DIRECT = 3
"""The weight of a direct statement; less is an echo of one."""


@dataclass(frozen=True, slots=True)
class Stance:
    stage: Stage
    weight: float
    rule: str


_CLAUSE = "[^，。；：\\d]"
_NEAR = rf"{_CLAUSE}{{0,22}}?(?:，{_CLAUSE}{{0,16}}?)?"
_CURRENCY = r"(?:各|每人)?(?:新[臺台]幣)?(?:（下同）)?"
TOO_HIGH = Rule(
    "called too high",
    rf"{_NEAR}(?<![未無非不難])(?<!部分則屬)(?:[過偏稍略太]高|過[鉅巨多當]|應予?[酌核]減[為至])",
    ["，尚屬過高", "之精神慰撫金顯然過高"],
    ["，尚無過高"],
)
PART_ALLOWED = Rule(
    "allowed in part",
    r"(?:部分|之請求)?，?(?:[應僅]|其中|本院認)*(?:[於在以]|准許)(?:新[臺台]幣)?\d",
    ["，於30,000元之範圍內", "，應准許10萬元"],
)
REFUSED = Rule(
    "refused",
    rf"{_NEAR}(?:(?<!有)無理由|無據|[非難不]{_CLAUSE}{{0,2}}(?:有據|可採|准許|有理|足採)|駁回|無從准許)",
    ["，為無理由", "，即屬無據", "，不應准許"],
    ["，有無理由？"],
)
APPROVED = Rule(
    "held fitting",
    rf"{_NEAR}(?:適當|相當|允當|妥[適當]|合理|公允|為[當宜妥限]|合[宜適]|適[宜切洽]|允[洽適妥]|堪信|有理|有據|准許|可採|範圍|[無非][不過][當高合]|[未不]過高|平允|已足|照准)",
    ["為適當", "，尚屬公允", "之範圍內"],
)
UNCONTESTED = Rule("uncontested", rf"{_NEAR}(?:不爭執|[無沒]有?意見|同意給付|認諾)", ["，為被告所不爭執"])
EXCESS = Rule("the excess", r"逾|超[過出逾]|其餘(?!原告)", ["逾此範圍之請求"])
FIXED_AT = Rule(
    "fixed at",
    rf"(?:[以於在]|[減定]為|減至|[核酌][減定給](?:(?:精神)?慰撫金為)?|應為|准許){_CURRENCY}(?:(?:請求|賠償|給付|原告|被告|精神|慰撫金|[🄰-🅩_、各]){{1,16}})?$",
    ["應以", "應核減為", "以新臺幣"],
)
WEIGHED = Rule(
    "weighed by the court",
    r"[審斟衡參爰]酌|一切情|等情[狀形況事]?後?，(?:本院)?認|本院認(?!定)|考量|[，）]認為?(?=原告|[🄰-🅉]|其)",
    ["本院審酌兩造資力", "等一切情狀"],
)
ENTITLED = Rule(
    "may claim",
    r"[得可][以向]?[^，。；]{0,12}?請求|應[予准]?(?:賠償|給付)|損害額?(?:（[^（）]{0,10}）)?各?為",
    ["原告得請求之精神慰撫金為"],
)
ASKED = Rule("asked", r"請求|主張|求償|訴請", ["原告請求精神慰撫金"])
ITS_CLAIM = Rule(
    "claim as the defendant quotes it",
    r"原告[^，。；]{0,16}?(?<!得)(?:請求|主張)(?:(?!應|僅|至多)[^，。；]){0,16}$",
    ["原告請求精神慰撫金"],
)
RECKONED = Rule("in the reckoning", r"[＋+]|計算式|綜上|[合總共]計|從而|[準基據依]此|以上", ["醫療費用1萬元＋慰撫金"])
REDUCED = Rule(
    "after a reduction",
    r"(?:過失比例|責任比例|過失責任|過失相抵|與有過失|減輕|扣除|扣抵|%|[\d三四五六七八]成)[^。]{0,60}$",
    ["依過失比例減輕後，得請求"],
)
AMENDED = Rule(
    "amended claim",
    r"(?:變更|[減限]縮|縮減|擴張|更正|調整|追加|改為|改請求)[^。]{0,80}$",
    ["嗣減縮精神慰撫金為"],
)
SUPERSEDED = Rule(
    "earlier claim", r"(?:原(?:起訴|請求|聲明|係|主張)|起訴時|起訴原)[^。嗣]{0,200}$", ["原告起訴時原請求"]
)
OFFERED = Rule(
    "the defendant's offer", r"(?<![認由求])被告[^，。]{0,4}(?:認為?|主張|願|同意)[^，。]{0,8}$", ["被告認為應以"]
)
ONLY_ASKED = Rule("asked for less", r"[僅只][^，。得可能]{0,8}請求[^，。]{0,12}$", ["原告僅請求"])
_DOUBTED = re.compile("[^，。]{0,6}(?:云云|等[詞語])|，[但然惟]")
_FELLOW_CLAIMANTS = re.compile(rf"(?:[、及](?:原告)?{PLAINTIFF}[^，。；\d]{{0,30}}[\d,萬]{{2,12}}元){{1,9}}")
"""`甲請求3萬元、乙請求2萬元尚屬過高`: what follows the last sum is said of them all."""
_ITEM_HEADING = re.compile(
    r"(?:^|[^一-鿿])(?:精神上?之?)?(?:[慰撫藉]{2}金|非財產上?之?損害(?:賠償)?)(?:部分)?：?(?:新[臺台]幣)?$"
)
_ASIDE = re.compile("（[^（）]{0,40}）(?=[^，。]{0,4}過高)")
_HOLDS = re.compile("(?<!應)認")
_QUESTION = re.compile(r"[^。]{0,24}?(?:？|\?|有無理由|是否)")
_HEADING_END = re.compile(r"之?部分|：|按|等語|云云")


def stances_of(judgment: Judgment, figure: Figure) -> list[Stance]:
    text = judgment.tagged
    section = judgment.section_at(figure.start).voice
    before = text[figure.sentence[0] : figure.start]
    lead = text[figure.lead_start : figure.start]
    others = _FELLOW_CLAIMANTS.match(text, figure.end, figure.sentence[1])
    verdict = others.end() if others else figure.end
    verdict = aside.end() if (aside := _ASIDE.match(text, verdict)) else verdict
    after = text[verdict : min(figure.sentence[1], verdict + 60)]
    if figure.is_implied:
        return [Stance("claimed", 1.5, "claim for suffering")]
    voice = judgment.voice_at(figure.start)
    weighed = WEIGHED.search(before) is not None
    is_holding = (
        weighed
        and _HOLDS.search(before)
        and not re.search("請[求鈞]?[本鈞]?院?[審斟]酌|鈞院|等語|云云", before + after)
    )
    if voice in ("court", "law") or (
        section in ("plaintiff", "procedure", "agreed") and is_holding and _is_verdict(lead, after)
    ):
        return _in_courts_words(before, lead, after, weighed=weighed)
    if voice == "defendant":
        is_quoted = _is_too_high(lead, after) or (ITS_CLAIM.search(lead[-40:]) and not FIXED_AT.search(lead[-40:]))
        return [Stance("claimed", 1, ITS_CLAIM.name)] if is_quoted else []
    if voice == "plaintiff":
        return [_in_plaintiffs_words(before, after, 3 if section == "plaintiff" else 2.5)]
    if voice == "procedure":
        return [_in_plaintiffs_words(before, after, 2)]
    if voice == "agreed":
        return [Stance("claimed", 1.5, "named as an issue")] if _QUESTION.match(after) else []
    is_reasoned = WEIGHED.search(lead.replace("本院認定", "")) and APPROVED.match(after)
    return _in_courts_words(lead, lead, after, weighed=True) if is_reasoned else _in_annex(lead)


def _is_verdict(lead: str, after: str) -> bool:
    return bool(APPROVED.match(after) or TOO_HIGH.match(after) or FIXED_AT.search(lead[-40:]))


def _in_annex(lead: str) -> list[Stance]:
    """A pleading appended to the judgment."""
    is_asked = ASKED.search(lead[-14:]) and not ENTITLED.search(lead[-20:]) and "認" not in lead[-30:]
    return [Stance("claimed", 1.5, "claim in an annex")] if is_asked else _as_an_item(lead)


def _in_plaintiffs_words(before: str, after: str, weight: float) -> Stance:
    if SUPERSEDED.search(before) and not AMENDED.search(before[-30:]):
        return Stance("claimed", 0.5, SUPERSEDED.name)
    if AMENDED.search(before):
        return Stance("claimed", weight + 1.5, AMENDED.name)
    if REDUCED.search(before[-40:]) and not RECKONED.search(after[:1]):
        return Stance("claimed", 1, "claim after a deduction")
    return Stance("claimed", weight, "plaintiff's claim")


def _in_courts_words(before: str, lead: str, after: str, *, weighed: bool) -> list[Stance]:
    own_words = EXCESS.pattern.split(after)[0]
    is_fixed = FIXED_AT.search(lead[-40:]) is not None
    if _is_too_high(lead, after):
        return [Stance("claimed", 3, TOO_HIGH.name)]
    if PART_ALLOWED.match(after):
        return [Stance("claimed", 3, PART_ALLOWED.name)]
    if OFFERED.search(lead[-16:]):
        return []
    if ONLY_ASKED.search(lead[-24:]):
        return [Stance("claimed", 3, ONLY_ASKED.name)]
    if _QUESTION.match(after):
        return [Stance("claimed", 1.5, "named as an issue")]
    if (REFUSED.match(own_words) and not is_fixed) or _DOUBTED.match(after):
        return [Stance("claimed", 2, REFUSED.name)]
    if after[:1] in ("＋", "+") or re.search(r"[＋+][^＋+，。]{0,20}$", lead):
        return [Stance("awarded", 2, RECKONED.name)]
    if (
        REDUCED.search(before)
        and not is_fixed
        and (not weighed or (lead != before and not WEIGHED.search(lead) and REDUCED.search(lead)))
    ):
        return []
    if APPROVED.match(own_words) and not after.startswith("按"):
        stances = [Stance("awarded", 5 if weighed else 3.5 if is_fixed else 3, APPROVED.name)]
        asked_for = ASKED.search(lead[-60:]) and "過高" not in before and not ENTITLED.search(before[-60:])
        if (
            asked_for
            and not is_fixed
            and own_words == after
            and not re.match("[^，]{0,12}?(?:為[適相允妥當宜]|範圍)", after)
        ):
            stances.append(Stance("claimed", 1, "granted as claimed"))
        return stances
    if is_fixed and (weighed or "過高" in before):
        return [Stance("awarded", 5 if weighed else 3.5, FIXED_AT.name)]
    if UNCONTESTED.match(own_words):
        return [Stance("awarded", 2, UNCONTESTED.name), Stance("claimed", 2, UNCONTESTED.name)]
    if (ENTITLED.search(lead[-30:]) and "主張" not in lead[-30:]) or (
        weighed and "認" in before and not _HEADING_END.match(after)
    ):
        return [Stance("awarded", 4 if weighed else 1.5, ENTITLED.name)]
    if RECKONED.search(before) and "主張" not in before and not re.search("駁回|無理由|無據", own_words):
        return [Stance("awarded", 1.5, RECKONED.name)]
    if ASKED.search(before[-60:]):
        return [Stance("claimed", 2, "claim as the court reports it")]
    return [Stance("claimed", 1, "heading")] if _HEADING_END.match(after) else _as_an_item(before)


def _as_an_item(words: str) -> list[Stance]:
    return [Stance("claimed", 0.5, ITEM)] if _ITEM_HEADING.search(words[-20:]) else []


def _is_too_high(lead: str, after: str) -> bool:
    own_words = EXCESS.pattern.split(after)[0]
    too_high = TOO_HIGH.match(own_words)
    return (
        bool(too_high)
        and not FIXED_AT.search(lead[-40:])
        and not re.search("適當|範圍內|[未無不非].?過高", own_words[: too_high.end() if too_high else 0])
    )
