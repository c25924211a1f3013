"""The loans that the plaintiff tells of: each with its sum, its day and the place where its story starts."""

import re
from datetime import date
from typing import NamedTuple

from extractors.mainland.loans.voices import Voice
from extractors.mainland.loans.wordings import NOTE
from extractors.text.rules import Rule

LENT = Rule(
    "lent",
    r"(?:借(?![条据期])|贷款|欠条[^，。；Ⓢ]{0,4}[，：]?[^，。；Ⓢ]{0,8}欠|[共计结]欠)(?:(?!利息|违约|律师|还|[支给]付|交付|转账|汇)[^，。；Ⓢ\n]){0,14}(?P<sum>Ⓢ)(?!的?利息)"
    rf"|(?P<noted>Ⓢ)的?《?{NOTE}|(?P<given>Ⓢ)(?:现金)?(?:出借|借给|借与)",
    ["向原告借款Ⓢ", "贷款Ⓢ", "出具欠条，载明欠原告Ⓢ", "共欠原告Ⓢ", "Ⓢ的借条", "将Ⓢ借给", "Ⓢ现金出借"],
    ["借款利息Ⓢ", "借条Ⓢ", "借Ⓢ的利息"],
    opens_with="借贷欠共计结Ⓢ",
)
NO_LOAN = Rule(
    "no_new_loan",
    r"[偿归返退]还|还[款了清]|[尚仍还下拖]欠|剩|余下|[未没]|实际|扣|[支给交]付|收到|其中|[向从][^，被原我]{0,8}(?:银行|信用社|平台)|上述|该笔?$|以$",
    [
        "归还",
        "还款",
        "尚欠",
        "剩余",
        "余下",
        "未",
        "实际",
        "扣除",
        "交付",
        "收到",
        "其中",
        "向银行",
        "从信用社",
        "向某平台",
        "上述",
        "该笔",
        "以",
    ],
)
REASON = Rule("reason_for_loan", r"[因以为][^，。；]{0,24}?(?=向原告|向我)", ["因归还贷款向原告", "以还款为由向我"])
ALTOGETHER = Rule("altogether", r"[共合总累]计|共|一共|总额", ["共计", "共借", "总额"])
SEVERAL = Rule(
    "several_advances",
    r"多次|陆续|先后|[两二三四五六七八九几数\d][次笔]|分别|期间",
    ["多次", "陆续", "先后", "两笔", "分别", "期间"],
)
MORE_SUMS = Rule("more_sums", r"(?:[、和及](?:人民币)?Ⓢ)+", ["、Ⓢ和人民币Ⓢ"])
LOAN_DAY = Rule(
    "loan_day",
    r"(?<![至到止])Ⓓ(?![前止至到]|之前|以前|起至|到期|[归偿]还|还)",
    ["Ⓓ向原告借款"],
    ["至Ⓓ", "Ⓓ前", "Ⓓ之前", "Ⓓ以前", "Ⓓ起至", "Ⓓ归还", "Ⓓ还"],
)
AGAIN = Rule("lent_again", r"又|再次?|另|第[二三四五]", ["又", "再次", "另", "第二笔"])
RESTATED = Rule(
    "restated_loan", r"重新|结算|对账|补[写出签]|换|确认|证明|汇总", ["重新", "结算", "补写", "换据", "确认"]
)
_MOST_LOANS = 30


class Advance(NamedTuple):
    face: int | None
    lent_on: date | None
    at: int
    """The offset of its sum, or of its day where it has none."""
    day_at: int
    """-1 where no date goes with it."""
    starts: int


def find_advances(voice: Voice, claimed: int | None, repaid: int) -> list[Advance]:
    """At least one. Sums that cannot be squared with the principal claimed are left out rather than guessed at."""
    parts, totals = _candidates(voice)
    added = sum(each.face or 0 for each in parts)
    fits = {claimed, claimed and claimed + repaid}
    if parts and added in fits:
        return parts
    if whole := next((each for each in (*totals, *parts) if each.face in fits), None):
        return [whole]
    if parts and all(each.face for each in parts) and (not totals or any(each.face == added for each in totals)):
        if added >= (claimed or 0) or (len(parts) == 1 and voice.marked.text.count("Ⓢ", 0) <= _repeats(voice, added)):
            return parts
    if len(totals) == 1 and (totals[0].face or 0) >= (claimed or 0):
        return totals
    return [parts[0]._replace(face=None) if len(parts) == 1 and not totals else Advance(None, None, 0, -1, 0)]


def _repeats(voice: Voice, face: int) -> int:
    return sum(figure == face for figure in voice.marked.figures.values())


def _candidates(voice: Voice) -> tuple[list[Advance], list[Advance]]:
    """Single loans, and sums that stand for several."""
    marked, text = voice.marked, voice.marked.text
    parts: list[Advance] = []
    totals: list[Advance] = []
    read = 0
    for match in LENT.finditer(text):
        at = match.start(str(match.lastgroup))
        lead = REASON.pattern.sub("", marked.lead(match.start()))
        if NO_LOAN.search(lead) or not voice.asserts(at) or len(parts) + len(totals) > _MOST_LOANS:
            continue
        start = max(read, marked.sentence_start(at))
        days = [day.start() for day in LOAN_DAY.finditer(text, start, at + 3) if day.start() < at]
        more = MORE_SUMS.match(text, at + 1)
        sums = [at, *(place for place in range(at + 1, more.end() if more else 0) if text[place] == "Ⓢ")]
        if "各" in text[start:at] and len(sums) == 1:
            sums *= len(days) or 1
        read = sums[-1] + 1
        if len(sums) > 1:
            days = days if len(days) == len(sums) else [-1] * len(sums)
            parts += (
                Advance(marked.sum(each), marked.day(day), each, day, start)
                for each, day in zip(sums, days, strict=True)
            )
            continue
        day_at = days[-1] if days else -1
        found = Advance(marked.sum(at), marked.day(day_at), at, day_at, start)
        told = text[start:at]
        several = SEVERAL.search(lead) or (len(days) > 1 and "、" in told)
        if several or ALTOGETHER.search(text, marked.clause(at)[0], at):
            totals.append(found._replace(lent_on=None) if several or parts else found)
        elif same := [index for index, each in enumerate(parts) if each.face == found.face]:
            if _is_another(found, [parts[index] for index in same], told, match):
                parts.append(found)
            elif parts[same[-1]].day_at < 0 and not RESTATED.search(told):
                parts[same[-1]] = parts[same[-1]]._replace(lent_on=found.lent_on, day_at=day_at)
        elif (parts or totals) and (RESTATED.search(told) or match["noted"] or "欠" in match[0]):
            totals.append(found)
        else:
            parts.append(found)
    return parts, totals


def _is_another(found: Advance, same_sum: list[Advance], told: str, match: re.Match[str]) -> bool:
    if (
        RESTATED.search(told)
        or match["noted"]
        or (found.lent_on and any(each.lent_on == found.lent_on for each in same_sum) and "又" not in told)
    ):
        return False
    dated_apart = found.day_at >= 0 and all(each.day_at >= 0 for each in same_sum)
    return bool(AGAIN.search(told)) or (dated_apart and not re.search("出具|签订|载明|转账|汇", told))
