"""When a statement about a person holds: 曾任司機，月薪3萬元，目前無業 has one present fact and two past ones."""

from bisect import bisect_right
from enum import IntEnum

from extractors.taiwan.factors.statements import clause_start
from extractors.text.rules import Rule


class Tense(IntEnum):
    LATER = -1
    FORMERLY = 0
    AT_ACCIDENT = 1
    NOW = 2


_WORDS = {
    Tense.LATER: "歲前 歲後 歲起 歲以前 歲以後 歲之後 歲退休 退休後 退休年齡後 屆齡 一旦 將來 未來 日後",
    Tense.FORMERLY: "曾經 曾任 曾擔任 曾從事 曾為 曾在 曾於 曾當 曾做 原本 原先 原以 原任 原擔任 原從事 原為 原係 "
    "原在 原於 原每月 原月 之前 以前 先前 從前 過去 前為 前任 退休前 退休當 入監前 入獄前 服刑前 "
    "執行前 離職前 羈押前",
    Tense.AT_ACCIDENT: "當時 "
    + " ".join(
        event + when for event in ("事故", "車禍", "事發", "案發", "受傷", "發生") for when in ("前", "之前", "時")
    ),
    Tense.NOW: "目前 現 迄今 如今 審理時 嗣後 已退休",
}
_TENSES = {word: tense for tense, words in _WORDS.items() for word in words.split()}

MARK = Rule(
    "tense.mark",
    f"(?:{'|'.join(sorted(_TENSES, key=len, reverse=True))})(?!(?<=現)[金值場])",
    ["車禍前", "曾任", "退休前", "目前"],
    ["現金"],
)
SUPPOSED = Rule(
    "tense.supposed",
    r"無法|不[能宜得]|[應將若倘縱]|是否|未能|[可得難](?:以|從|認|再|請)|[至屆][^，；]{0,8}退休|歲(?:時|強制|法定)?退休|[制定]退休"
    r"|未(?:擔任|從事|參與)|堪認|聘|間從事|[仰依]賴|靠|配偶|先生|太太|妻|[父母]親|證明|僱用人|受僱人",
    ["無法從事粗重工作", "至65歲退休"],
)


class Timeline:
    """The tenses of a passage. Each holds until the next mark, and the passage starts in the present."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text, self._start = text, start
        self._marks = list(MARK.finditer(text, start, end))

    def at(self, offset: int) -> Tense:
        index = bisect_right(self._marks, offset, key=lambda mark: mark.start())
        return _TENSES[self._marks[index - 1][0]] if index else Tense.NOW

    def is_supposed(self, start: int, end: int) -> bool:
        """Whether these words are only argued or foreseen, or are about a relative."""
        supposition = SUPPOSED.search(self._text, clause_start(self._text, self._start, start), end)
        return supposition is not None or self.at(start) == Tense.LATER
