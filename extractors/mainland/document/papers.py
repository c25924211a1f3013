"""The complaint and the defences in one file: where each begins, its parts, and whom it names."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

from extractors.mainland.document.docket import COURT
from extractors.mainland.document.passages import clean_prose
from extractors.mainland.forms.rewrite import rewrite_form
from extractors.text.dates import find_dates
from extractors.text.rules import Rule

_TITLE = re.compile(
    r"^[^\n，。：:、\d]{0,24}?(?:(?P<defence>答\s*辩\s*(?:状|书|意\s*见\s*书?))|起\s*诉\s*[状书])"
    r"[^\S\n]*(?:[（(][^\n]{0,20}[）)][^\S\n]*)?$",
    re.MULTILINE,
)
_UNTITLED_DEFENCE = re.compile(r"^[^\S\n]*(?:答辩人[（(：:]|被告[^\n，。]{0,8}(?:答辩|辩称))", re.MULTILINE)
_SIGNED = re.compile(r"此\s*致|具\s*状\s*人|答辩人[：:]\s*[^\s，,]{2,4}\s*\n")

COMPLAINT_OPENS = Rule(
    "complaint_opens",
    r"(?:诉讼请求|请求事项|诉讼要求|诉讼目的|事实[和与及、]?理由)|(?<=\n)(?:诉[请求]|请求)[：\n]",
    ["诉讼请求：", "请求事项", "诉讼要求", "诉讼目的", "事实与理由", "\n诉求：", "\n请求："],
)
DEFENCE_OPENS = Rule(
    "defence_opens",
    r"答辩(?:意见)?如下[：，。]?|如下答辩(?:意见)?[：，。]?|(?<=\n)答辩(?:意见|请求|事项|理由)[：\n]|辩称[：，]?",
    ["现答辩如下：", "提出如下答辩意见：", "\n答辩请求：", "被告辩称，"],
)
_COMPLAINT_CLOSES = re.compile(r"此致|具状人|(?<=\n)起诉人：|(?<=\n)原告(?:（[^）]*）)?：(?=[^\n，]{0,20}(?:\n|$))")
_DEFENCE_CLOSES = re.compile(r"此致|(?<=[\n。])答辩人(?:（[^）]*）)?：(?=[^\n，]{0,20}(?:\n|$))")
_ENCLOSURES = re.compile(r"(?<=\n)(?:附[：件\n]|证据(?:清单|目录))")
_PARTY = re.compile(
    r"(?:^|(?<=[\n。状]))(?P<side>原告|被告|被答辩人|答辩人|起诉人"
    r"|被起诉人)人?[\d一二三四五]?(?:（[^）]{1,12}）)?：?(?:姓名：?)?"
    r"(?P<name>[^，。：；\n（]{2,30}?)(?=[，。；\n（]|性别|[男女](?:[，\d]|.{1,3}族))"
)
_SUED_BY = re.compile(
    r"(?:被答辩人|原告|[就因对与])(?:被答辩人|原告)?([^，。：\n就因对与]{2,20}?)(?:起?诉|与(?:答辩人|被告))"
)
_NO_NAME = re.compile("答辩|[原被]告|本人|一案")


@dataclass(frozen=True)
class Paper:
    """A complaint or a defence, in cleaned text."""

    is_defence: bool
    heading: str
    body: str
    close: str

    @cached_property
    def caption(self) -> str:
        """The heading, with the sentence in which a defence says what suit it answers."""
        suit = re.match(r"[^。]{0,120}?一案", self.body) if self.is_defence else None
        return self.heading + (suit[0] if suit else "")

    @cached_property
    def court(self) -> str | None:
        named = COURT.search(self.close.removeprefix("此致"))
        return named[0] if named else None

    @cached_property
    def signed_on(self) -> date | None:
        """The date by the signature. Those in a list of enclosures are the exhibits'."""
        signature = max(self.close.rfind("具状人"), self.close.rfind("答辩人："), 0)
        enclosures = _ENCLOSURES.search(self.close, signature)
        days = find_dates(self.close, signature, enclosures.start() if enclosures else len(self.close))
        return next((day.value for day in days), None)

    @cached_property
    def plaintiffs(self) -> list[str]:
        captioned = [name for found in _SUED_BY.findall(self.caption) for name in found.split("、")]
        return self._named("原告", "被答辩人", "起诉人") or [name for name in captioned if not _NO_NAME.search(name)]

    @cached_property
    def defendants(self) -> list[str]:
        """Of a defence, those who make it."""
        return self._named("答辩人") or self._named("被告", "被起诉人")

    def _named(self, *sides: str) -> list[str]:
        listed = (found["name"] for found in _PARTY.finditer(f"{self.heading}\n") if found["side"] in sides)
        return [name for names in listed for name in names.split("、") if not _NO_NAME.search(names)]


def opens_as_defence(text: str) -> bool:
    title = _TITLE.search(text, 0, 300)
    return bool(title["defence"] if title else re.match(r"\s*(?:(?:民事)?答辩状|答辩人)", text))


def read_papers(original: str) -> list[Paper]:
    """In their order. A title that is repeated before the signature is a page's header or a heading."""
    starts, defends = [0], [opens_as_defence(original)]
    previous = 0
    for title in _TITLE.finditer(original):
        changes = bool(title["defence"]) != defends[-1] and title.start() > starts[-1] + 50
        if changes or (title["defence"] and _SIGNED.search(original, previous, title.start())):
            starts.append(title.start())
            defends.append(bool(title["defence"]))
        previous = title.start()
    signed = None if any(defends) else _SIGNED.search(original)
    if signed and (untitled := _UNTITLED_DEFENCE.search(original, signed.end())):
        starts.append(untitled.start())
        defends.append(True)
    spans = pairwise([*starts, len(original)])
    return [_paper(original[start:end], is_defence) for (start, end), is_defence in zip(spans, defends, strict=True)]


def _paper(original: str, is_defence: bool) -> Paper:
    form = rewrite_form(original, is_defence=is_defence)
    text = form or clean_prose(original).text
    opening = (DEFENCE_OPENS if is_defence else COMPLAINT_OPENS).search(text)
    start = (opening.end() if is_defence else opening.start()) if opening else _past_parties(text)
    closing = (_DEFENCE_CLOSES if is_defence else _COMPLAINT_CLOSES).search(text, start)
    end = closing.start() if closing else len(text)
    if not closing and (day := next(find_dates(text, last := text.rfind("\n") + 1), None)) and day.end == len(text):
        end = last if day.start - last <= len("日期：") else end
    return Paper(is_defence, text[:start], text[start:end].strip(), text[end:])


def _past_parties(text: str) -> int:
    """Where a paper with no heading over its body has done with its title and its parties."""
    start = 0
    for line in text.splitlines(keepends=True):
        listed = re.match(r"[^，。：]{2,14}：|[原被]告[^，。]{2,4}，[男女]", line) or (
            len(line) < 12 and "。" not in line
        )
        if not listed or re.search("请求|要求|判令|借款", line):
            break
        start += len(line)
    return start
