"""The loans that the plaintiff tells of: each with its sum, its day and the place where its story starts."""

import re
from datetime import date
from itertools import islice
from typing import NamedTuple

from extractors.mainland.loans.patterns import NOTE, any_of, near, rule
from extractors.mainland.loans.voices import Voice

LENT = rule(
    "lent",
    r"(?:借(?![条据期])|贷款|(?:(?<=[找跟问]我)|(?<=我这[里儿]))拿"
    r"|[今共计结]欠)(?:(?!利息|违约|律师|还|[支给]付|交付|转账|汇)[^，。；Ⓢ\n]){0,14}(?:，(?:[共合总累]计"
    r"|金额为?)(?:人民币)?)?"
    rf"(?P<sum>Ⓢ)(?!的?利息)|(?P<noted>Ⓢ)(?:的[新总]?|[^，。；Ⓢ\n]{{0,6}}(?:出具|写[入成]){near(4)})?《?{NOTE}"
    r"|(?P<given>Ⓢ)(?:现金)?(?:出借|借给|借与|转为借款)|(?:借条|借据|欠条)[^。；Ⓢ\n]{0,6}金额为?(?P<named>Ⓢ)",
    "向原告借款Ⓢ 贷款Ⓢ 今欠原告Ⓢ 借款，共计人民币Ⓢ 借款，金额为Ⓢ Ⓢ的借条 Ⓢ重新出具借据 Ⓢ写成欠条 将Ⓢ借给 Ⓢ现金出借 "
    "借条载明金额为Ⓢ 找我拿Ⓢ 从我这里拿了Ⓢ Ⓢ的新条子",
    "借款利息Ⓢ 借款支付Ⓢ 借条Ⓢ 借Ⓢ的利息",
    "借贷欠今共计结Ⓢ拿",
)
SENT = rule(
    "sent_to_borrower",
    rf"(?:转[账帐给入]|汇[款给入]|交付|交给){near(10, 'Ⓢ息还')}Ⓢ",
    "转账Ⓢ 汇给被告Ⓢ 交付现金Ⓢ 交给被告Ⓢ",
)
NO_LOAN = rule(
    "no_new_loan",
    r"[偿归返退]还|还[款了清]|[尚仍还下拖]欠|剩|余下|未|没|实际|扣|[支给交]付|原告收到|其中|上述|对$|该笔?$|以$"
    r"|[向从在][^，被原我]{0,10}(?:银行|信用社|平台)",
    "归还 还款 尚欠 剩余 对 该笔 以 交付 向银行 从信用社 向某平台",
)
REASON = rule("reason_for_loan", r"[因以为][^，。；]{0,24}?(?=向原告|向我)", "因归还贷款向原告 以还款为由向我")
STILL_OWED = rule("still_owed", rf"{near(12)}(?:未[还付归偿]|尚未)", "及利息至今未还 尚未")
ALTOGETHER = rule("altogether", r"[合总累]计|共(?!同)|总额", "合计 共借 总额", "共同")
SEVERAL = rule("several_advances", r"多次|陆续|先后|[两二三四五六七八九几数\d][次笔]|分别|期间", "多次 两笔")
MORE_SUMS = rule(
    "more_sums", r"(?:[、和及](?:人民币)?Ⓢ)+|(?P<dated>[，、；和及]Ⓓ(?:人民币)?Ⓢ)+", "、Ⓢ和人民币Ⓢ ，ⒹⓈ、Ⓓ人民币Ⓢ"
)
LOAN_DAY = rule(
    "loan_day",
    r"(?<![至到止])Ⓓ(?![前止至到]|[之以]前|起至|[归偿]?还)",
    "Ⓓ向原告借款",
    "至Ⓓ Ⓓ前 Ⓓ之前 Ⓓ起至 Ⓓ归还",
)
HANDOVER = rule(
    "handover_day",
    rf"(?<![至到止])Ⓓ，?{near(20, 'Ⓓ还催')}(?:向(?:原告|我){near(4)}借|(?P<sent>转[账帐]|汇款|交付)|出借"
    rf"|(?:出具|写下){near(8)}借[条据])|(?<![至到止])Ⓓ{near(6, 'Ⓓ还催')}借(?:的|给|出|走)"
    r"|(?:(?<=发生[在于])|(?<=借款日期[为是])|(?<=借款时间[为是]))Ⓓ",
    "Ⓓ借的 Ⓓ借给 Ⓓ借出 Ⓓ借走 发生在Ⓓ 借款日期为Ⓓ 借款时间是Ⓓ Ⓓ，被告向原告借款 Ⓓ向我借 Ⓓ转账 Ⓓ汇款 Ⓓ交付 Ⓓ出借 "
    "Ⓓ出具借条 Ⓓ写下借据",
    "至Ⓓ转账",
)
AGAIN = rule("lent_again", r"又|再|另|第[二三四五]", "又 第二笔")
RESTATED = rule("restated_loan", r"重[新打写]|结算|对账|补[写出签]|换|确认|证明|汇总|继续|续借|本息", "重新 补写")
WITH_INTEREST = any_of("with_interest", "本息 本金和利息 本金及利息 本金加利息 连本带 利滚利 复利 计入本金")
PAPERWORK = any_of("paperwork", "出具 签订 载明 转账 汇")
_MOST_LOANS = 30


class Advance(NamedTuple):
    face: int | None
    lent_on: date | None = None
    at: int = 0
    """The offset of its sum."""
    day_at: int = -1
    """The offset of its date, or -1."""
    starts: int = 0
    renews: "Advance | None" = None
    """The one earlier and smaller loan that is told besides this note."""
    with_interest: bool = False
    """The note is said to hold interest too."""


def find_advances(voice: Voice, claimed: int | None, repaid: int) -> list[Advance]:
    """At least one. Sums that cannot be squared with the principal claimed are left out rather than guessed at."""
    advances = _squared(voice, claimed, {claimed, claimed + repaid} if claimed else set())
    only = advances[0]
    if len(advances) > 1 or only.day_at >= 0:
        return advances
    mentions = list(islice(HANDOVER.finditer(voice.marked.text), 4))
    if found := next((each for each in mentions if each["sent"]), mentions[0] if mentions else None):
        earlier = voice.marked.text[: max(found.end(), only.at)]
        part = SENT.match(voice.marked.text, found.start("sent")) if found["sent"] else None
        of_another_sum = part and only.face and (voice.marked.sum(part.end() - 1) or 0) > only.face
        if not (SEVERAL.search(earlier.replace("多次催", "")) or RESTATED.search(found[0]) or of_another_sum):
            return [only._replace(lent_on=voice.marked.day(found.start()), day_at=found.start())]
    return advances


def _squared(voice: Voice, claimed: int | None, fitting: set[int]) -> list[Advance]:
    parts, totals = _candidates(voice)
    added = _added(parts)
    for loans in (parts, parts[:-1], sorted(parts + totals, key=lambda each: each.at), parts[1:]):
        if len(loans) > (loans is not parts) and all(each.face for each in loans) and _added(loans) in fitting:
            return loans if len(loans) > 1 else [_with_first_loan(loans[0], totals)]
    if whole := next((each for each in (*totals, *parts) if each.face in fitting), None):
        return [_with_first_loan(whole, parts + totals)]
    if parts and all(each.face for each in parts) and (not totals or any(each.face == added for each in totals)):
        sums = {figure for figure in voice.marked.figures.values() if isinstance(figure, int)}
        if added >= (claimed or 0) or sums == {added}:
            return parts
    if len(totals) == 1 and (totals[0].face or 0) >= (claimed or 0):
        return totals
    if not parts and not totals:
        sent = [found.end() - 1 for found in SENT.finditer(voice.marked.text)]
        if at := next((at for at in sent if voice.marked.sum(at) in fitting), None):
            return [Advance(voice.marked.sum(at), at=at)]
    return [parts[0]._replace(face=None) if len(parts) == 1 and not totals else Advance(None)]


def _with_first_loan(note: Advance, told: list[Advance]) -> Advance:
    others = [each for each in told if each.face != note.face]
    if len(others) != 1 or not 0 < _added(others) < (note.face or 0):
        return note
    (other,) = others
    earlier = other.lent_on < note.lent_on if other.lent_on and note.lent_on else other.at < note.at
    return note._replace(renews=other) if earlier else note


def _added(advances: list[Advance]) -> int:
    return sum(each.face or 0 for each in advances)


def _candidates(voice: Voice) -> tuple[list[Advance], list[Advance]]:
    """Single loans, and sums that stand for several or restate one."""
    marked, text = voice.marked, voice.marked.text
    parts: list[Advance] = []
    totals: list[Advance] = []
    read = 0
    for match in LENT.finditer(text):
        if len(parts) + len(totals) > _MOST_LOANS:
            return [], []
        at = match.start(str(match.lastgroup))
        start = max(read, marked.sentence_start(at))
        lead = REASON.pattern.sub("", marked.lead(match.start()))
        reason = REASON.search(text, start, at)
        if reason and reason.start() <= match.start() < reason.end():
            lead = ""  # 因偿还贷款向原告借款Ⓢ
        if NO_LOAN.search(lead) or STILL_OWED.match(text, at + 1) or not voice.asserts(at):
            continue
        days = [day.start() for day in LOAN_DAY.finditer(text, start, at + 3) if day.start() < at]
        more = MORE_SUMS.match(text, at + 1, at + 200)
        sums = [at, *(place for place in range(at + 1, more.end() if more else 0) if text[place] == "Ⓢ")]
        told, read = text[start:at], sums[-1] + 1
        if more and more["dated"]:
            days = [*days[-1:], *(place for place in range(at, read) if text[place] == "Ⓓ")]
        if "各" in told and len(sums) == 1:
            sums *= len(days) or 1
        if len(sums) > 1:
            for each, day in zip(sums, days if len(days) == len(sums) else [-1] * len(sums), strict=True):
                parts.append(Advance(marked.sum(each), marked.day(day), each, day, start))
            continue
        day_at = days[-1] if days else -1
        found = Advance(marked.sum(at), marked.day(day_at), at, day_at, start)
        several = SEVERAL.search(lead) or (len(days) > 1 and "、" in told)
        restates = (parts or totals) and (RESTATED.search(told) or _is_note(match))
        if WITH_INTEREST.search(told) and restates:
            totals.append(found._replace(with_interest=True))
        elif several or ALTOGETHER.search(lead + match[0]):
            totals.append(found._replace(lent_on=None) if several or (parts and not restates) else found)
        elif same := [index for index, each in enumerate(parts) if each.face == found.face]:
            if not restates and _is_another(found, [parts[index] for index in same], told):
                parts.append(found)
            elif parts[same[-1]].day_at < 0 and not RESTATED.search(told):
                parts[same[-1]] = parts[same[-1]]._replace(lent_on=found.lent_on, day_at=day_at)
        elif restates:
            totals.append(found)
        elif not (parts and day_at < 0 and PAPERWORK.search(told) and not AGAIN.search(told)):
            parts.append(found)
    return parts, totals


def _is_note(match: re.Match[str]) -> bool:
    return match.lastgroup in ("noted", "named") or "欠" in match[0]


def _is_another(found: Advance, same_sum: list[Advance], told: str) -> bool:
    """Whether a second mention of a sum is of a second loan."""
    if found.day_at < 0:
        return AGAIN.search(told) is not None
    if any(each.lent_on == found.lent_on for each in same_sum):
        return "又" in told
    return bool(AGAIN.search(told)) or (all(each.day_at >= 0 for each in same_sum) and not PAPERWORK.search(told))
