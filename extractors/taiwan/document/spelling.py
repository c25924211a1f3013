"""An older judgment's text as a court would spell it today, letter for letter, so that one rule serves every era."""

import re

from extractors.text.numerals import parse_int
from extractors.text.rules import Rule

_DIGIT = "一二三四五六七八九十兩壹貳參叁肆伍陸柒捌玖拾廿卅"
SUM_IN_WORDS = Rule(
    "sum in Chinese numerals",
    rf"[{_DIGIT}][{_DIGIT}百佰千仟萬億零○]{{0,24}}+(?:(?=[餘余]?元)|(?<=萬)(?=[，、。；及]))",
    ["一百五十萬元", "陸拾萬餘元", "八十萬、"],
    ["二人"],
)
ITEM_IN_WORDS = Rule("item in Chinese numerals", "（[一二三四五六七八九十]{1,2}）", ["（三）"])
TORT_ARTICLE = Rule(
    "article on torts, in Chinese numerals",
    "第一百?九十?[一二三四五]條(?:[之第][一二三]項?){0,2}(?:之?規定)?",
    ["第一百九十四條之規定", "第一九五條第三項"],
)
_NUMERAL = re.compile("[一二三四五九十百]+")
_VARIANTS = {
    "部份": "部分",
    "身份": "身分",
    "尉撫": "慰撫",
    "慰恤": "慰撫",
    "精神損傷": "精神損害",
    "非財上": "非財產",
    "外，餘": "，其餘",
    "（均為慰撫": "（精神慰撫",
    "綜右": "綜上",
    "縱上": "綜上",
    "係為原告": "則為原告",
    "〔": "（",
    "〕": "）",
}


def modernise(text: str) -> str:
    """Only the shape of a sum or an item's number is kept: each of its numerals becomes a 9."""
    text = SUM_IN_WORDS.pattern.sub(_in_nines, text)
    text = ITEM_IN_WORDS.pattern.sub(lambda item: f"（{'9' * (len(item[0]) - 2)}）", text)
    text = TORT_ARTICLE.pattern.sub(_in_digits, text)
    for variant, usual in _VARIANTS.items():
        text = text.replace(variant, usual)
    return text


def _in_nines(words: re.Match[str]) -> str:
    return "9" * (len(words[0]) - 1) + ("萬" if words[0].endswith("萬") else "9")


def _in_digits(article: re.Match[str]) -> str:
    return _NUMERAL.sub(lambda numeral: str(parse_int(numeral[0]) or ""), article[0]).ljust(len(article[0]), "_")
