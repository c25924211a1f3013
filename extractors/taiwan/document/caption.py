"""Who is named at the head of a judgment or complaint, and in what capacity."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from extractors.taiwan.document.names import ONE_MASK, SURNAMES, is_organisation
from extractors.text.cleaning import Cleaned
from extractors.text.rules import Rule

Capacity = Literal["plaintiff", "defendant", "appellant", "other"]

_COUNT = r"[\d一二三四五六七八九十兩]"
_SEVERAL = rf"(?:[上前下右][列開]?(?:{_COUNT}{{1,2}}[人名位]?)?(?:原告|被告)?|{_COUNT}人)?之?(?:共同)?"
_ABOVE = rf"[上前右][列開]?{_COUNT}{{1,2}}人"
"""A label that wraps has the name beside its first line: `兼右二人 甲○○`, then `法定代理人`."""
_AGENT = r"(?:法定|訴訟|特別|[複復])代理人?|送達代收人|輔佐人|輔助人|監護人|代表人|代理人"
_ALSO_AN_AGENT = (
    rf"兼(?:[上前右]列|被告|原告)(?:(?![原被]告).){{1,24}}?(?:{_AGENT})|兼(?:[上前].人)?共同(?=[{SURNAMES}])"
    rf"|[兼即]{_SEVERAL}(?:{_AGENT})(?:[及兼暨]?{_SEVERAL}(?:{_AGENT}))?|{_SEVERAL}兼{_SEVERAL}(?:{_AGENT})"
    rf"|兼(?:{_ABOVE}(?:共同)?|法定)"
)
CAPACITY = Rule(
    "capacity",
    rf"(?P<also>{_ALSO_AN_AGENT})"
    rf"|(?P<other>(?:原告|被告)?{_SEVERAL}(?:{_AGENT})|{_ABOVE}|反訴[原被]告(?![即兼])|參加人|受告知(?:訴訟)?人|受訴訟告知人|具狀人)"
    r"|(?P<appellant>(?:視同|附帶)?被?(?:上訴|抗告)人(?:即(?:原審|反訴)?[原被]告)?|再審[原被]告)"
    r"|(?P<plaintiff>(?:反訴被告即)?(?:追加|本訴)?原告(?:[即兼]?反訴被告)?|即反訴被告)"
    r"|(?P<defendant>(?:反訴原告即)?(?:追加|本訴)?被告(?:[即兼]?反訴原告)?|即反訴原告)",
    [
        *("原告", "被告", "追加原告", "本訴原告", "追加被告", "本訴被告", "被告即反訴原告", "反訴原告", "即反訴被告"),
        *("上訴人即原告", "視同上訴人即原審原告", "附帶上訴人即反訴被告", "再審原告", "共同訴訟代理人", "受告知人"),
        *("兼上二人法定代理人", "兼右三人", "右一人", "兼被告石千里之法定代理人", "兼共同石千里", "上一人兼訴訟代理人"),
        *("兼法定石千里", "兼上列石千里之訴訟代理人", "兼原告方硯舟之法定代理人", "複代理人", "即法定代理人"),
        *("上列原告共同訴訟代理人", "上列被告共同訴訟代理人", "二人共同訴訟代理人", "原告訴訟代理人", "被告訴訟代理人"),
    ],
)
_ASIDE_OR_ADDRESS = re.compile(
    r"（[^（）]{0,80}）|[原現]?[住居設寄](?:同上|..[市縣][^，。（）]{1,24}?[\d○]號(?:[\d○]{1,2}樓)?(?:之\d{1,2})?)"
)
_PARTICULARS = re.compile(
    r"(?<=..)(?:[原現]?住(?!宅)|(?:[居寄送]|籍?設)(?=.{1,2}[市縣]|同)|指定|應?受?送達|現[於在]|身分證|電話|年籍|性別|生日|出生|(?:真實)?姓名|詳[如卷]|服役"
    r"|原名|民國[\d一二三四五六七八九]|戶籍|現居|統一編號|被?繼承人?\."
    r"|兼|男(?=[，民\d])|女(?=[，民\d])).*|律師$"
)
_NOT_A_NAME = re.compile(
    r"^[\d.]+$|^[^甲乙丙丁戊己庚辛A-Z]$|\d{3}|[路街巷號樓室]$|[市縣].{1,3}[區鄉鎮市]|^[住居設兼（）①-⑳]|^應受|^指定|^理人$|^[上前]列|^上.{1,3}人$"
    r"|送達|身分證|電話|年籍|出生|性別|生日|郵遞|職業|標的|共同|^(?:原名|民國|戶籍|現[住居]|送[台臺]|之\d)|^○{4,}$|證號|。|\d[號樓]|[號樓]之"
)
_LOCAL_OFFICE = re.compile("[^住居設]{2}[市縣].{1,3}[區鄉鎮市]立?.{0,6}(?:公所|農會|[中小]學)")
_COMPANY_END = re.compile(r"(?<=公司)(?!.{0,4}分公司)")


@dataclass(frozen=True, slots=True)
class CaptionEntry:
    capacity: Capacity
    name: str
    start: int


def read_caption(cleaned: Cleaned, end: int) -> list[CaptionEntry]:
    """Everyone in the caption, in order. One who is `兼` (also) an agent is a party on the side last named."""
    caption = _ASIDE_OR_ADDRESS.sub(lambda aside: "、" * len(aside[0]), cleaned.text[:end])
    labels = list(CAPACITY.finditer(caption))
    listed: list[CaptionEntry] = []
    side: Capacity = "other"
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        sides: tuple[Capacity, ...] = ("plaintiff", "defendant", "appellant")
        side = next((capacity for capacity in sides if label[capacity]), side)
        capacity = "other" if label["other"] else side
        for start, name in _names(cleaned, caption, label.end(), following.start() if following else end):
            if not any(other.name == name and other.capacity == capacity for other in listed):
                listed.append(CaptionEntry(capacity, name, start))
    return listed


def _names(cleaned: Cleaned, caption: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    lines = cleaned.line_starts[bisect_right(cleaned.line_starts, start) : bisect_left(cleaned.line_starts, end)]
    for line_start, line_end in zip([start, *lines], [*lines, end], strict=True):
        line = _PARTICULARS.sub("", caption[line_start:line_end])
        if line.endswith("."):  # the court cut the line short: an address, unless a name opens it
            opening = ONE_MASK.match(line)
            line = line.rstrip(".") if line_start == start and not opening else opening[0] if opening else ""
        for written in re.split("[、，：；]+|(?<=律師)|(?=有限責任)", line):
            for name in _split_run(written.removesuffix("律師"), cleaned.text[end:]):
                if name and (not _NOT_A_NAME.search(name) or _LOCAL_OFFICE.fullmatch(name)):
                    yield caption.find(name, line_start), name


def _split_run(run: str, body: str) -> Iterator[str]:
    """Part names that a text without white space has run together, by how the body writes them."""
    run = run.partition("即")[0] or run.partition("即")[2]
    for part in _COMPANY_END.split(run):
        while len(part) > 4 and not (part in body and is_organisation(part)) and (length := _first_name(part, body)):
            yield part[:length]
            part = part[length:]
        yield part


def _first_name(run: str, body: str) -> int:
    if mask := ONE_MASK.match(run):
        return mask.end()
    if run[0] not in SURNAMES or _NOT_A_NAME.search(run):
        return 0
    if is_organisation(run):
        return 3 if len(run) > 8 and run[:3] in body and run[:4] not in body else 0
    fitting = [length for length in (4, 3, 2) if run[length] in SURNAMES + "甲乙丙丁戊" and len(run) - length > 1]
    likely = (3, 4) if run[1] in SURNAMES else (3,)  # a wife may bear two surnames
    attested = [length for length in fitting if run[:length] in body]
    return next(iter(attested or [length for length in likely if length in fitting]), 0)
