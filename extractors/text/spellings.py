"""Spellings of a sum that cleaning brings to the usual one, so that no other rule need know them."""

from collections.abc import Iterator

from extractors.text.margins import Span
from extractors.text.numerals import NUMBER, parse_int
from extractors.text.rules import Rule

_DIGIT = "[0○零一二三四五六七八九]"
_TO_ARABIC = str.maketrans("○零一二三四五六七八九、，", "00123456789,,")
_LONGEST = 30

LAST_GROUP = Rule(
    "last group of an old-style sum",
    r"元(?<=[、，][○零一二三四五六七八九\d]{3}元)",
    ["一、六○○、○○○元"],
    ["1,600,000元"],
)
GROUPS = Rule(
    "old-style sum",
    rf"(?<![\d,.○零一二三四五六七八九十百千萬第])(?:[一二三四五六七八九]{_DIGIT}{{0,2}}(?:[、，]{_DIGIT}{{3}})+"
    r"|[1-9]\d{0,2}(?=(?:、\d{3})?、0)(?:、\d{3})+)$",
    ["一、六○○、○○○", "1、600、000"],
    ["100、200、300"],
)
RESTATED = Rule(
    "sum in brackets",
    r"（(?:即|[大小][寫写]|新[臺台]幣|人民[幣币]|NTD?|RMB|[：$＄¥￥])*+"
    rf"(?P<number>{NUMBER})[元圓圆]?[整正]?）",
    ["（1,600,000元）", "（即新臺幣160萬元）", "（大写：伍万元整）", "（NT$5,000）", "（RMB500）", "（人民币500元）"],
)
STATED = Rule(
    "sum before brackets", rf"(?P<number>{NUMBER})[元圓圆]?[整正]?$", ["一百六十萬元", "160萬", "100萬兩千元"]
)
CENTS = Rule(
    "cents",
    r"角(?<=[元圓圆][\d零一二三四五六七八九壹貳贰參叁肆伍陸陆柒捌玖]角)(?:[\d一二三四五六七八九壹貳贰參叁肆伍陸陆柒捌玖]分)?",
    ["100元5角", "壹佰元伍角叁分"],
    ["三角"],
)


def with_arabic_groups(text: str) -> str:
    """`一、六○○、○○○元` as `1,600,000元`, in as many characters. `100、200元` is a list, and stays."""
    pieces, done = [], 0
    for last in LAST_GROUP.finditer(text):
        if groups := GROUPS.search(text, max(last.start() - _LONGEST, done), last.start()):
            pieces += [text[done : groups.start()], groups[0].translate(_TO_ARABIC)]
            done = groups.end()
    return "".join([*pieces, text[done:]])


def redundant_spans(text: str) -> list[Span]:
    """What would be taken for a second sum: the same one again in brackets, and the 角 and 分 after whole units."""
    cents = [(match.start() - 1, match.end()) for match in CENTS.finditer(text)] if "角" in text else []
    return sorted([*_restatements(text), *cents])


def _restatements(text: str) -> Iterator[Span]:
    for again in RESTATED.finditer(text):
        value = parse_int(again["number"])
        if value is None or value < 100:  # the number of an item or a paragraph
            continue
        stated = STATED.search(text, max(again.start() - _LONGEST, 0), again.start())
        is_sum = stated and (stated[0][-1] in "元圓圆整正萬万" or text.startswith("元", again.end()))
        if stated and is_sum and parse_int(stated["number"]) == value:
            yield again.span()
