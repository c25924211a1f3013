"""Who is who in a case: the names in its documents, each with the label that replaces it."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from extractors.mainland.document.names import find_names
from extractors.mainland.document.passages import blank_brackets
from extractors.mainland.document.speakers import header_length
from extractors.text.masking import Mask, Names, find_masks
from extractors.text.names.finder import is_misspelt, short_forms
from extractors.text.names.model import candidates
from extractors.text.rules import Rule

_SIDE = "原告|被告|第三人"
PARTY_LINE = Rule(
    "party_line",
    rf"(?:^|(?<=[\n。号书]))(?:本诉)?(?P<side>{_SIDE}"
    rf"|[原被](?=[\d一二三四五]?：))[\d一二三四五]?(?:（[^）]{{1,12}}）)?：?"
    r"(?P<name>[^，。：；、\n（）]{2,4}(?=[，（](?:[男女住系又曾]|\d{4}年|.{1,4}族|身份|公民))"
    r"|(?<=：)[^，。：；、\n（）]{2,4}?(?=[男女](?:.{1,4}族|\d))|(?<=：)[^，。：；\n（]{2,30}"
    r"|[^，。：；、\n（）]{2,3}(?=。)|[^，。：；、\n（）诉与]{2,28}(?:公司|厂)(?=[，。]))",
    ["原告：尤思远，男", "被告尤思远，女，汉族", "被1：尤思远", "被告：尤思远男汉族", "被告青河建材有限公司，住所地"],
)
CAPTION = Rule(
    "caption",
    r"原告(?P<plaintiffs>[^，。：\n]{2,200}?)(?:为与|因与|诉与|与|诉|和)(?:本诉)?被告"
    r"(?P<defendants>[^。\n]{2,400}?)(?:之间|关于|因|为|的|间的)?"
    r"(?:民?间借[贷款]|借[款贷]|保证|担保合同|债权|债务|合同纠纷)[^，。\n]{0,20}?(?:纠纷|一案)",
    ["原告尤思远与被告罗小禾、青河建材有限公司（以下简称青河公司）民间借贷纠纷一案"],
)
_LISTED = re.compile(
    r"(?:[、，]|[及与和](?=被告|第三人))?(?P<side>第三人|被告|原告)?(?P<name>(?:(?![及与和](?:被告|第三人))[^、，])+)"
)
_SHORT_NAME = re.compile(
    r"[（，](?:以下|下)?(?:均?简称|称)为?[：“]{0,2}([^）”，]{2,16})”?）|[（，](?:又名|曾用名|别名|(?:中文)?[译姓]名"
    r"|[中英]文名)：?([^），。]{2,4}(?![A-Za-z])|[A-Za-z]{3,40})"
)
_NOT_A_NAME = re.compile(
    r"[<>\d？]|[原被]告|^直[没未不都在]|缺席|异议|到庭|[听清]楚|听清|属实|收到|同意|认可|请求|辩|需要|申请|借"
    r"|^[没不无是的了还]"
)
_GRAMMAR = re.compile("[没不无是的了还]")
_LONG_NAME = re.compile(r"·|^[A-Za-z.'-]+$")
_LONGEST_NAME = 4
_ORGANISATION = re.compile(r"(?:公司|厂|店|社|中心|部|会|行|院|校|场|所|市)$")
_IDENTITY = re.compile(
    r"[，（](?:[男女住]|又名|曾用名|\d{4}年|.{1,4}族|身份证|公民身份|统一社会)|[男女](?:.{1,4}族|\d)"
)
_OPENING_CHARACTERS = 6000
_MOST_PARTIES = 100


class People:
    """Labels are given in order of appearance and never change as more documents are added."""

    def __init__(self, *texts: str) -> None:
        self._names = Names()
        self.labels = self._names.labels
        self.defendants: list[str] = []  # their labels
        self._counts: Counter[str] = Counter()
        for text in texts:
            self.add_parties(text)
        for text in texts:
            self.add_others(text)

    def add_parties(self, opening: str) -> None:
        """Learn the parties from the party block and the caption of cleaned text."""
        opening = opening[:_OPENING_CHARACTERS]
        if caption := CAPTION.search(blank_brackets(opening)):
            self._add_listed(opening[slice(*caption.span("plaintiffs"))], "原告")
            self._add_listed(opening[slice(*caption.span("defendants"))], "被告")
        header_end = None
        for line in PARTY_LINE.finditer(opening):
            name = line["name"].rstrip("男女") if len(line["name"]) == 4 else line["name"]
            # Once the hearing is under way, `原告：现金。` is an answer: only personal details show a name.
            is_sure = bool(_IDENTITY.match(opening, line.end()))
            if not is_sure:
                header_end = _header_end(opening) if header_end is None else header_end
                if line.start() >= header_end:
                    continue
            side = {"原": "原告", "被": "被告"}.get(line["side"], line["side"])
            context = opening[line.end() : line.end() + 24].split("。")[0].split("\n")[0]
            for each in name.split("、"):
                if _GRAMMAR.search(each) and not (is_sure or _ORGANISATION.search(each) or _reads_as_name(each)):
                    continue
                if is_sure or len(each) <= _LONGEST_NAME or _LONG_NAME.search(each) or _ORGANISATION.search(each):
                    self._add_party(each, side, context)

    def add_others(self, text: str) -> None:
        """Learn everyone else who is named in cleaned text."""
        listed = {side for side in ("原告", "被告") if self._counts[side]}
        parties = [name for name, label in self.labels.items() if label.startswith(("原告", "被告"))][:_MOST_PARTIES]
        shortened = {spelling: self.labels[party] for party in parties for spelling in short_forms(text, party)}
        for name, role in find_names(text, self.labels):
            if name in shortened:
                continue
            if role in ("原告", "被告") and role not in listed:
                self._add_party(name, role, "")
            if name not in self.labels:
                meant = (party for party in parties if is_misspelt(name, party) and text.count(name) == 1)
                if role in ("原告", "被告") and (party := next(meant, None)) and self.labels[party].startswith(role):
                    self._names.add(name, self.labels[party])
                else:
                    self._names.add(name, self._next_label("某人" if role in ("原告", "被告") else role))
        for spelling, label in shortened.items():
            self._names.add(spelling, label)

    def find(self, text: str) -> list[Mask]:
        """Where the known names stand, even across lines, with their labels."""
        if "\n" not in text:
            return find_masks(text, [self._names])
        breaks = list(accumulate(map(len, text.split("\n")[:-1])))
        return [
            (start + bisect_right(breaks, start), end + bisect_right(breaks, end - 1), label)
            for start, end, label in find_masks(text.replace("\n", ""), [self._names])
        ]

    def defendants_in(self, text: str) -> set[str]:
        return {label for _, _, label in self.find(text) if label in self.defendants}

    def _add_listed(self, listed: str, side: str) -> None:
        for party in _LISTED.finditer(blank_brackets(listed)):
            side = party["side"] if party["side"] == "第三人" else side
            written, blanked = listed[slice(*party.span("name"))], party["name"]
            name = written[len(blanked) - len(blanked.lstrip("_")) : len(blanked.rstrip("_"))]
            self._add_party(name.removesuffix("等"), side, written)

    def _add_party(self, name: str, side: str, context: str) -> None:
        is_prose = _NOT_A_NAME.search(name.rstrip("123456789")) or (len(name) > _LONGEST_NAME and _GRAMMAR.search(name))
        if len(name) < 2 or (is_prose and not _ORGANISATION.search(name)):
            return
        if name not in self.labels:
            self._names.add(name, self._next_label(side))
            if side == "被告":
                self.defendants.append(self.labels[name])
        for short in _SHORT_NAME.finditer(context) if "称" in context or "名" in context else ():
            if (alias := short[1] or short[2]) not in ("原告", "被告"):
                self._names.add(alias, self.labels[name])

    def _next_label(self, role: str) -> str:
        self._counts[role] += 1
        return role if role == "原告" and self._counts[role] == 1 else f"{role}{self._counts[role]}"


def _header_end(text: str) -> int:
    lines = text.split("\n")
    return sum(len(line) + 1 for line in lines[: header_length(lines)])


def _reads_as_name(words: str) -> bool:
    return any(start == 3 for start, _, _ in candidates(f"原告：{words}，", 0.5))
