"""What each side asserts: its turns without the prayer and quoted law, with a short answer joined to its question."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from extractors.mainland.loans.figures import Marked, mark
from extractors.text.rules import Rule
from warehouse.schema.table import Row

PLAINTIFF, DEFENDANT = "plaintiff", "defendant"

_UP_TO_FACTS = r"(?:(?!事实[与和及、]?理由)[^。\n]){0,600}+"
PRAYER = Rule(
    "prayer_in_story",
    rf"(?:诉讼?请求?[：为如]|判令|[请要]求(?:法院|贵院|依法){{0,2}}判[决处](?!书)|(?:起诉|诉至法院|诉讼)，?[要请]求){_UP_TO_FACTS}"
    rf"(?:。(?:（?\d\d?[.、）]|[一二三四五]、){_UP_TO_FACTS}){{0,12}}",
    [
        "诉讼请求：1.还款。2.付息",
        "判令还款。二、付息",
        "请求法院判决还款",
        "要求依法判决还款",
        "请求贵院判决还款",
        "诉至法院，要求还款",
    ],
    ["坚持诉讼请求。", "请求判决书"],
    opens_with="诉判请要起",
)
QUOTED_LAW = Rule(
    "quoted_law",
    r"第[\d一二三四五六七八九十百千零]{1,8}条[^。“\n]{0,16}?规定(?:[：，]?“[^”\n]{0,400}”|[：，][^。\n]{0,200})",
    ["第二十九条规定：“未约定利息的。”", "第670条之规定，利息不得预先扣除"],
)
SILENT = Rule(
    "says_nothing",
    r"[^。称：]{0,40}(?:[未无不没][^，。]{0,8}(?:答辩|到庭|应诉|出庭|辩解)|缺席)[^称：]{0,50}$",
    ["被告1未作答辩。", "缺席"],
)
YES_OR_NO = Rule(
    "yes_or_no",
    r"有无|是否|有没有|是不是|(?<=[\w])(?:了?吗|没有|过没)(?=[？?。]?$)",
    ["有无催讨", "催过吗？", "催过没有"],
)
SHORT_ANSWER = Rule(
    "short_answer",
    r"(?:(?P<no>没有?|无|未|否|不是|不|从未|从来没有?)|是的?|有的?|对的?|嗯)(?:过|的)?(?=[，。！]|$)|(?P<echo>[\w]{1,3}[过了]的?)(?=[，。]|$)",
    ["没有。", "是的，", "有过", "有的", "催过，"],
    ["没有催讨过", "对利息有异议"],
)
TOPICS = {
    "资金来源是": Rule("asks_source", "来源|哪里?来", ["资金来源？", "钱是哪来的"]),
    "用于": Rule("asks_use", "用途|用[于在到](?:何|哪|什么)", ["借款用途？", "用于何处", "用在哪里", "用于什么"]),
    "实际交付": Rule(
        "asks_delivery",
        "(?:如何|怎么)(?:交付|给)|交付方式|实际[^，]{0,6}多少",
        ["如何交付", "怎么给的", "交付方式", "实际给了多少"],
    ),
    "约定利息": Rule(
        "asks_rate",
        "利[息率][^，]{0,4}(?:如何|怎么)约定|利率是?多少",
        ["利息是如何约定的", "利息怎么约定", "利率是多少"],
    ),
    "被告已还": Rule("asks_repaid", "还[了过款]多少", ["还了多少"]),
}
NOT_ASSERTED = Rule(
    "not_asserted",
    r"如果|即[使便]|假[如设使]|倘若|就算|哪怕|(?<![例比诸])如(?![下期约数实今何上同此])|若(?!干)|一旦|是否|有无|退一",
    ["如果", "如逾期", "若逾期"],
    ["例如", "如下", "若干"],
)
ALLEGED = {
    PLAINTIFF: Rule(
        "defendant_alleges",
        r"被告\d?方?(?:所|辩|声|谎)?(?:称|说|述|主张|提出|抗辩)|所谓",
        ["被告所称", "被告1辩称", "被告声称", "被告谎称", "所谓"],
    ),
    DEFENDANT: Rule(
        "plaintiff_alleges",
        r"原告方?(?:所|诉|声)?(?:称|说|述|主张|提出|陈述)|所谓",
        ["原告所称", "原告诉称", "原告声称", "所谓"],
    ),
}
NEGATION = Rule(
    "negation",
    r"(?:未(?!果)|没(?!想)|(?<!得)不(?![久料但仅得断少够足过])|无(?![奈故异果力论息])|非(?![常法])|否认)[^，但却而并就便]{0,16}$",
    ["未曾", "没有", "不是", "并无", "并非", "否认"],
    ["未果", "没想到", "不得不", "不久", "无奈", "非常"],
)
REFUTED = Rule("refuted", r"[^，。；\n]{0,16}?(?:不属实|不是事实|不存在|不成立|与事实不符)", ["的说法不属实"])


class Statement(NamedTuple):
    """That a side gives a factor a value, at a span of its marked words."""

    factor: str
    value: Any
    voice: "Voice"
    start: int
    end: int

    @property
    def turn(self) -> int:
        return self.voice.turn_at(self.start)

    @property
    def quote(self) -> str:
        return self.voice.exchanges.get(self.turn) or self.voice.marked.quote(self.start, self.end)


@dataclass(slots=True)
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

    def says(self, factor: str, value: object, match: re.Match[str]) -> Statement:
        return Statement(factor, value, self, *match.span())

    def asserts(self, at: int) -> bool:
        """False within a supposition, a question, or a report of what the other side says."""
        start, end = self.marked.clause(at)
        text = self.marked.text
        return not (
            NOT_ASSERTED.search(text, start, at)
            or ALLEGED[self.side].search(text, start, at)
            or text[end : end + 1] in ("？", "?")
        )

    def holds(self, match: re.Match[str]) -> bool | None:
        """Whether the side affirms or denies what was matched; None if it does neither."""
        if REFUTED.match(self.marked.text, match.end()):
            return False
        if not self.asserts(match.start()):
            return None
        return not NEGATION.search(self.marked.lead(match.start())[-20:])


def hear(utterances: Sequence[Row], claims: Sequence[Row]) -> tuple[Voice, Voice]:
    """The plaintiff's voice and the defendants'."""
    lines: dict[str, dict[int, str]] = {PLAINTIFF: {}, DEFENDANT: {}}
    exchanges: dict[int, str] = {}
    asked = [claim["text"] for claim in claims[:20] if claim["text"] and claim["kind"] != "costs"]
    for index, row in enumerate(utterances):
        side, words = row["role"], (row["text"] or "").replace("\n", "")
        if side not in lines or (side == DEFENDANT and len(words) < 100 and SILENT.match(words)):
            continue
        if side == PLAINTIFF:
            words = _without_prayer(words, asked)
        if "规定" in words:
            words = QUOTED_LAW.pattern.sub("", words)
        question = utterances[index - 1]["text"] if index and utterances[index - 1]["role"] == "judge" else None
        if question and (joined := _joined(question[-60:], words)):
            exchanges[index], words = f"{question[-60:]} {words[:120]}", joined
        if words:
            lines[side][index] = words
    plaintiff, defendant = (_voice(side, own, exchanges) for side, own in lines.items())
    return plaintiff, defendant


def _voice(side: str, lines: dict[int, str], exchanges: dict[int, str]) -> Voice:
    marked = mark("\n".join(lines.values()))
    starts = [0, *(found.end() for found in re.finditer("\n", marked.text))]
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
    return words


def _joined(question: str, answer: str) -> str | None:
    """有无向被告2主张权利？ and 没有 become 没有向被告2主张权利."""
    asking = [clause for clause in re.split("[，。？?]", question) if YES_OR_NO.search(clause)]
    if asking and (short := SHORT_ANSWER.match(answer)):
        said = [_answered(clause, "没有" if short["no"] else "") for clause in asking[: None if short["no"] else 1]]
        return "，".join(said) + answer[0 if short["echo"] else short.end() :].join(["，" * bool(short["echo"]), ""])
    topic = next((topic for topic, rule in TOPICS.items() if rule.search(question)), None)
    return topic + answer if topic and len(answer) < 60 and not NEGATION.search(answer[:3]) else None


def _answered(clause: str, negation: str) -> str:
    asks = YES_OR_NO.search(clause)
    if asks and asks.end() == len(clause):
        return negation + clause[: asks.start()]
    return YES_OR_NO.pattern.sub(negation, clause, 1)
