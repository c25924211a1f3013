"""What the parties said, as a judgment recites it, with nothing that the court itself found."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extractors.mainland.document.passages import Span, clause_around, sentences
from extractors.mainland.document.people import People
from extractors.mainland.document.sections import COURT_SPEAKS, Sections
from extractors.text.rules import Rule

SIDES = {"原告": "plaintiff", "被告": "defendant"}
_LEAD = r"[^。；：\n]{0,70}?"
PLAINTIFF_PLEADS = Rule(
    "plaintiff_pleads",
    rf"{_LEAD}(?:诉称|提出[^，。]{{0,4}}(?:诉讼请求|诉请)|起诉(?:要求|请求|认为)|诉讼请求(?:如下|为)?：|诉请：)"
    r"|事实[和与及]?(?:理由|请求)",
    ["原告尤思远诉称：", "尤思远向本院提出诉讼请求：", "事实和理由："],
)
DEFENDANT_PLEADS = Rule(
    "defendant_pleads",
    rf"{_LEAD}(?:辩称|[答抗]辩(?:意见)?(?:称|认为|如下|：)|反诉称|承认原告)",
    ["被告罗小禾辩称，", "罗小禾答辩称：", "被告承认原告在本案中主张的事实", "被告抗辩称"],
)
NO_DEFENCE = Rule(
    "no_defence",
    rf"{_LEAD}(?:[未没无][^，。；]{{0,12}}答辩|未应诉)",
    ["被告罗小禾未作答辩。", "二被告未到庭，亦未提交书面答辩意见", "被告未应诉"],
)
THIRD_PARTY_PLEADS = Rule(
    "third_party_pleads", rf"第三人{_LEAD}(?:述称|陈述|辩称|称[，：])", ["第三人尤思远述称，", "第三人称："]
)
OFFERS_EVIDENCE = Rule(
    "offers_evidence",
    rf"{_LEAD}(?:提[供交]|出示|举证|递交)[^。；：\n]{{0,24}}证据|{_LEAD}(?:围绕|为(?:证[明实]"
    rf"|支持))[^。；：\n]{{0,30}}提[供交]",
    ["原告向本院提供了如下证据：", "原告围绕诉讼请求依法提交了借条"],
)
ABSENT = Rule(
    "absent",
    r"[未不没]有?(?:能|按时)?[到出]庭|缺席|未(?:参加|应)诉",
    ["无正当理由拒不到庭", "依法缺席审理", "未能到庭", "未应诉"],
    opens_with="未不没缺",
)
_PRESENT = re.compile(r"[到出]庭(?<![未不没能]..)(?<!按时..)")
_PROCEDURE = re.compile(r"审理终结|开庭|立案|受理后|一案")
_LIST_ITEM = re.compile(r"[\d一二三四五六七八九][、.](?!\d)")
_LONGEST_UTTERANCE = 400


class Turn(NamedTuple):
    role: str
    words: str  # cleaned, and not yet masked


def read_pleadings(text: str, sections: Sections, people: People, prayer: Span | None) -> list[Turn]:
    """Only passages that a party is said to have pleaded are taken, each up to the court's next word."""
    spans = list(_pleaded(text, sections, people))
    if prayer and not any(start < prayer[1] and prayer[0] < end for _, start, end in spans):
        # Short judgments give the prayer within the sentence on procedure.
        spans.insert(0, ("plaintiff", *prayer))
    turns: list[Turn] = []
    last_end = -1
    for role, start, end in spans:
        if turns and start == last_end and turns[-1].role == role and len(turns[-1].words) < _LONGEST_UTTERANCE:
            turns[-1] = Turn(role, turns[-1].words + text[start:end])
        else:
            turns.append(Turn(role, text[start:end]))
        last_end = end
    return turns


def defendant_absent(text: str, sections: Sections, people: People) -> bool:
    """Whether no defendant came, by the account of the procedure."""
    absent = ABSENT.search(text, 0, sections.reasons[1])
    if not absent:
        return False
    for present in _PRESENT.finditer(text, *sections.account):
        attended = text[slice(*clause_around(text, *present.span()))]
        if ("被告" in attended or people.defendants_in(attended)) and not ABSENT.search(attended):
            return False
    return True


def _pleaded(text: str, sections: Sections, people: People) -> Iterator[tuple[str, int, int]]:
    has_findings = sections.findings[0] < sections.findings[1]
    role: str | None = None
    for start, end in sentences(text, *sections.account):
        opened, ends_here = _opened_by(text[start:end], people)
        if opened:
            role = opened
        elif not has_findings and text[start - 1] == "\n" and not _LIST_ITEM.match(text, start):
            role = None  # the findings may begin here unannounced
        if role is None:
            continue
        if court := COURT_SPEAKS.search(text, start, end):
            cut = clause_around(text, *court.span())[0]
            if opened and cut > start and _opened_by(text[start:cut], people)[0]:
                yield role, start, cut - 1
            role = None
            continue
        yield role, start, end
        if ends_here:
            role = None


def _opened_by(sentence: str, people: People) -> tuple[str | None, bool]:
    """Whose passage the sentence opens, and whether the passage ends with it."""
    if "第三人" in sentence and THIRD_PARTY_PLEADS.match(sentence):
        return "other", False
    if ("辩" in sentence or "反诉" in sentence or "承认" in sentence) and (pleads := DEFENDANT_PLEADS.match(sentence)):
        replies = pleads[0].startswith(("原告", "针对", "反诉被告")) and "诉称" not in pleads[0]
        if not PLAINTIFF_PLEADS.match(pleads[0]) or "反诉" in pleads[0]:
            return "plaintiff" if replies else "defendant", False
    if ("诉" in sentence or sentence.startswith("事实")) and (pleads := PLAINTIFF_PLEADS.match(sentence)):
        if "一案" in pleads[0]:
            return None, False
        return "defendant" if pleads[0].startswith(("被告", "反诉")) else "plaintiff", False
    if ("答辩" in sentence or "应诉" in sentence) and NO_DEFENCE.match(sentence) and not _PROCEDURE.search(sentence):
        return "defendant", not sentence.endswith("：")
    if "提" in sentence and (offers := OFFERS_EVIDENCE.match(sentence)):
        subject = offers[0].removeprefix("为")[:12]
        named = next((label for _, _, label in people.find(subject)), subject)
        sides = [(named.find(word), role) for word, role in SIDES.items() if word in named]
        remarks = subject.startswith(("对", "根据", "经", "结合", "上述", "以上"))
        if sides and not remarks and not re.search("提[供交]的(?:上述|以上|证据[，经])", sentence):
            return min(sides)[1], not sentence.endswith("：")
    return None, False
