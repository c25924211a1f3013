"""Names that the learned finder cannot see: in Latin letters, in several parts, or given as a translation."""

import re
from collections.abc import Iterator

from extractors.text.names.model import is_common_pair
from extractors.text.names.romanised import names_someone
from extractors.text.rules import Rule

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
LATIN_RUN = Rule(
    "words in Latin letters",
    rf"[{_LATIN}][{_LATIN}]++(?:[-.'’·，]{{1,2}}[{_LATIN}]++){{0,6}}",
    ["NGUYENVANAN", "JohnA.Smith", "LIN，YUAN-XIU"],
    ["A車"],
)
TRANSLATED = Rule(
    "another name",
    r"(?:[譯译]名|中文姓?名字?|中[譯译]|音[譯译])[為为]?[：「“]{0,2}(?P<name>[一-鿿]{2,8})(?![一-鿿])",
    ["（中文譯名：阮遠岫）", "中文名岫蒂，", "中譯：岫蒂", "音译：岫蒂"],
)
_PERSON_BEFORE = re.compile(
    r"(?:[證证外害理保款责責表]人|死者|姓名|[文原又]名|名[叫為为]|配偶|[其之][夫妻子女父母]|移工|外勞|看護工?|[友乘][人客]|朋友)[即為为：（]{0,2}$"
)
_PARTY_BEFORE = re.compile(r"(?:[原被]告|上訴人|第三人|籍)[即：]?$")
_PERSON_AFTER = re.compile(r"（?(?:中文|[譯译]名|中[譯译])|[證证][稱述称]|先生|小姐|女士|律[師师]|，[男女]，")
_NOT_A_PERSON = re.compile(
    r"(?i:[xo]+|per|line|mri|facebook|google|iphone|uber(?:eats?)?|foodpanda|atm|pos|app|icu|gps|etc)"
)
_WORD = re.compile("[A-Z][a-z]+|[A-Z]+(?![a-z])")
_DOT = re.compile("[·‧•・](?<=[一-鿿].)(?=[一-鿿]{2})")
_GRAMMAR = "告人向与與和及的之于於在为為是系係"
_LONGEST_PART = 6
_MOST_NAMES = 300


def foreign_names(text: str, caption_end: int = 0) -> Iterator[str]:
    """In cleaned text. Whatever a caption has in Latin letters is a name."""
    runs = [run for run in LATIN_RUN.finditer(text) if len(run[0]) > 2 and not _NOT_A_PERSON.fullmatch(run[0])]
    names = list(dict.fromkeys(run[0] for run in runs if run.start() < caption_end or _is_a_person(run, text)))
    yield from names
    if names:  # and their parts, in any case
        spelt = " ".join(names[:_MOST_NAMES]).casefold()
        yield from (run[0] for run in runs if run[0].casefold() in spelt)
    if "譯" in text or "译" in text or "中文" in text:
        yield from (match["name"] for match in TRANSLATED.finditer(text))
    if any(dot in text for dot in "·‧•・"):
        yield from filter(None, (_around(text, dot.start()) for dot in _DOT.finditer(text)))


def _is_a_person(run: re.Match[str], text: str) -> bool:
    start, end = run.span()
    if text[end : end + 1] in ("-", "@") or text.startswith(("公司", "牌"), end):
        return False
    words = [word.lower() for word in _WORD.findall(run[0])]
    return bool(
        _PERSON_BEFORE.search(text, max(start - 6, 0), start)
        or _PERSON_AFTER.match(text, end)
        or (_PARTY_BEFORE.search(text, max(start - 4, 0), start) and (len(run[0]) > 4 or run[0].istitle()))
        or (len(run[0]) > 4 and names_someone(words))
    )


def _around(text: str, dot: int) -> str:
    """A name such as 岫蒂·禾木拉 reaches from its dot as far as the first ordinary word on either side."""

    def is_in_name(at: int, pair: str) -> bool:
        is_letter = 0 <= at < len(text) and "一" <= text[at] <= "鿿" and text[at] not in _GRAMMAR
        return is_letter and not (len(pair) == 2 and is_common_pair(pair))

    start, end = dot - 1, dot + 3
    while dot - start < _LONGEST_PART and is_in_name(start - 1, _word_at(text, start - 2)):
        start -= 1
    while end - dot <= _LONGEST_PART and is_in_name(end, _word_at(text, end)):
        end += 1
    return text[start:end] if dot - start > 1 else ""


def _word_at(text: str, start: int) -> str:
    pair = text[max(start, 0) : start + 2]
    return pair if pair.isalpha() else ""
