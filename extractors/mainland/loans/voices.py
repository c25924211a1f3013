"""What each side asserts: its turns without the prayer and quoted law, with a short answer joined to its question."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from extractors.mainland.loans.answers import with_question
from extractors.mainland.loans.figures import Marked, mark
from extractors.mainland.loans.patterns import AGREES, near, rule, with_labels
from warehouse.schema.table import Row

PLAINTIFF, DEFENDANT = "plaintiff", "defendant"

_UP_TO_FACTS = r"(?:[^。\n事]|事(?!实[与和及、]?理由)){0,900}+"
PRAYER = rule(
    "prayer_in_story",
    r"(?:诉讼?请求?[：为如]|判令|[请要]求(?:法院|依法){0,2}判[决处](?!书)"
    r"|(?<![曾持])(?:起诉|诉至法院|诉讼)[，：]?(?:（1）)?[要请]求)"
    rf"{_UP_TO_FACTS}(?:。(?:（?\d\d?[.、）]|[一二三四五]、){_UP_TO_FACTS}){{0,20}}",
    "诉请为还款 诉讼请求：1.还款。2.付息 判令还款。二、付息 请求法院判决还款 要求依法判决还款 诉至法院，要求还款 "
    "判令就此事还款",
    "坚持诉讼请求 请求判决书 曾起诉要求还款",
    "诉判请要起",
)
RUNS_TO_PAYMENT = rule(
    "runs_to_payment",
    r"[至到](?:实际|被告)?(?:[清偿还付履行完毕给本息]{2,6})之?日|起诉之日起",
    "至实际清偿之日 到被告还清日 起诉之日起",
    opens_with="至到起",
)
QUOTED_LAW = rule(
    "quoted_law",
    r"第[\d一二三四五六七八九十百千零]{1,8}条[^。“\n]{0,16}?规定(?:[：，]?“[^”\n]{0,400}”|[：，][^。\n]{0,200})",
    "第二十九条规定：“未约定利息的。” 第670条之规定，利息不得预先扣除",
)
SILENT = rule(
    "says_nothing",
    r"[^。称：]{0,40}(?:[未无不没][^，。]{0,8}(?:答辩|到庭|应诉|出庭|辩解)|缺席)[^称：]{0,50}$",
    "被告1未作答辩。 缺席",
)
DEFENDANT_SPEAKS = rule(
    "defendant_speaks",
    r"(?:被告\d、?)+(?:[答抗]辩[，：]|向本院提出反诉|对[^，。]{0,12}质证)",
    "被告1答辩， 被告1向本院提出反诉 被告1、被告2对上述证据发表质证",
)
SUPPOSED = rule(
    "supposed",
    r"如果|即[使便]|假[如设使]|倘若|就算|哪怕|(?<![例比诸])如(?![下期约数实今何上同此])|若(?!干)|一旦|是否|有无|退一",
    "如果 即使 假如 如逾期 若逾期",
    "例如 如下 若干",
    "如即假倘就哪若一是有退",
)
ALLEGED = {
    PLAINTIFF: rule(
        "defendant_alleges",
        r"被告\d?方?(?:所[称说述]|[辩声谎]称|[称说](?=[已其原我他])|主张(?![过权还债要保担，。])|抗辩)|所谓",
        "被告所称 被告1辩称 被告称已还 被告主张的 被告抗辩 所谓",
        "向被告主张权利 被告称需周转",
    ),
    DEFENDANT: rule(
        "plaintiff_alleges",
        r"原告方?[所诉声]?(?:[称说述]|主张|陈述)|所谓",
        "原告所称 原告主张 原告陈述 所谓",
    ),
}
NEGATION = rule(
    "negation",
    r"(?:未(?!果|[偿归]?还的|间断|停)|没(?!想|少)|不(?=[是曾存属予知同主再认应算清能会拿提]|$)|无(?![奈故异果力论息法])"
    r"|非(?![常法])|否认|放弃)"
    r"[^，但却而并就便]{0,16}$",
    "不 未曾 没有 不是 并无 并非 否认 放弃",
    "未果 未还的 从未间断 从未停止 没想到 没少 不止一次 无奈 非常",
    "未没不无非否放",
)
REFUTED = rule("refuted", rf"{near(16)}(?:不属实|不是事实|不存在|不成立|与事实不符)", "的说法不属实")


class Statement(NamedTuple):
    """That a side gives a factor a value, at a span of its marked words."""

    factor: str
    value: Any
    voice: "Voice"
    start: int
    end: int

    @property
    def by_plaintiff(self) -> bool:
        return self.voice.side == PLAINTIFF

    @property
    def turn(self) -> int:
        return self.voice.turn_at(self.start)

    @property
    def quote(self) -> str:
        exchange = self.voice.exchanges and self.voice.exchanges.get(self.turn)
        return exchange or self.voice.marked.quote(self.start, self.end)

    def giving(self, factor: str, value: object) -> "Statement":
        """Another value that follows from the same words."""
        return Statement(factor, value, self.voice, self.start, self.end)


@dataclass(slots=True, eq=False)
class Voice:
    """All that one side says, a turn to a line."""

    side: str
    marked: Marked
    turns: list[int]
    """The index among the utterances of each line."""
    line_starts: list[int]
    exchanges: dict[int, str]
    """The question and answer as they were spoken, for each turn that was reworded."""

    def turn_at(self, at: int) -> int:
        return self.turns[bisect_right(self.line_starts, at) - 1]

    def turn_around(self, at: int) -> str:
        """The words of the turn, as far as they are near."""
        index = bisect_right(self.line_starts, at)
        end = self.line_starts[index] if index < len(self.line_starts) else len(self.marked.text)
        return self.marked.text[max(self.line_starts[index - 1], at - 150) : min(end, at + 150)]

    def says(self, factor: str, value: object, match: re.Match[str]) -> Statement:
        return Statement(factor, value, self, *match.span())

    def asserts(self, at: int) -> bool:
        """False within a supposition, a question, or a report of what the other side says."""
        start, end = self.marked.clause(at)
        text = self.marked.text
        if SUPPOSED.search(text, start, at) or ALLEGED[self.side].search(text, start, at + 3):
            return False
        return not text.startswith(("？", "?"), end)

    def denies(self, at: int) -> bool:
        return NEGATION.search(self.marked.text, max(self.marked.clause(at)[0], at - 20), at) is not None

    def holds(self, match: re.Match[str]) -> bool | None:
        """Whether the side affirms or denies what was matched; None if it does neither."""
        if REFUTED.match(self.marked.text, match.end()):
            return False
        return not self.denies(match.start()) if self.asserts(match.start()) else None


def read_voices(utterances: Sequence[Row], claims: Sequence[Row]) -> tuple[Voice, Voice]:
    """The plaintiff's voice and the defendants'."""
    lines: dict[str, dict[int, str]] = {PLAINTIFF: {}, DEFENDANT: {}}
    exchanges: dict[int, str] = {}
    asked = [claim["text"] for claim in claims[:20] if claim["text"] and claim["kind"] != "costs"]
    for index, row in enumerate(utterances):
        side, words = row["role"], (row["text"] or "").replace("\n", "")
        if side not in lines or (side == DEFENDANT and len(words) < 100 and SILENT.match(words)):
            continue
        if DEFENDANT_SPEAKS.match(words):
            side = DEFENDANT
        if side == PLAINTIFF:
            words = _without_prayer(words, asked)
        if "规定" in words:
            words = QUOTED_LAW.pattern.sub("", words)
        if index and utterances[index - 1]["role"] == "judge":
            question = (utterances[index - 1]["text"] or "")[-60:].replace("\n", "")
            if joined := with_question(question, words):
                exchanges[index], words = f"{question} {words[:120]}", joined
        if words:
            lines[side][index] = with_labels(words)
    plaintiff, defendant = (_voice(side, own, exchanges) for side, own in lines.items())
    return plaintiff, defendant


def _voice(side: str, lines: dict[int, str], exchanges: dict[int, str]) -> Voice:
    marked = mark("\n".join(lines.values()))
    starts = [0, *accumulate(len(line) + 1 for line in marked.text.split("\n")[:-1])]
    return Voice(side, marked, list(lines), starts, exchanges)


def _without_prayer(words: str, asked: list[str]) -> str:
    """To ask for a rate is not to have agreed on it."""
    kept, read = [], 0
    for prayer in PRAYER.finditer(words):
        kept.append(words[read : prayer.start()])
        read = prayer.end()
    words = "。".join([*kept, words[read:]])
    for claim in asked:
        words = words.replace(claim, "")
    if not RUNS_TO_PAYMENT.search(words):
        return words
    return "。".join(each for each in words.split("。") if AGREES.search(each) or not RUNS_TO_PAYMENT.search(each))
