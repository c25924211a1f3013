"""A document's cleaned text, and its sentences and clauses as spans."""

import re
from collections.abc import Iterator

from extractors.text.cleaning import Cleaned, clean
from extractors.text.legible import legible

Span = tuple[int, int]

_VENDOR_LABELS = ("当事人", "审理经过", "原告诉称", "被告辩称", "裁判结果", "落款")
"""Headings that a publisher puts before a paragraph's indent."""
_INDENT = "\u3000\u3000"
_WRAPPED_LINE = re.compile(r"\n(?<=[^。：:；;”\s]\n)(?<=[^\n]{21}\n)")
_SENTENCE = re.compile(r"[^。\n]+(?:。”?)?")
_BRACKETED = re.compile(r"[（\[【][^（）\[\]【】]{0,400}+[）\]】]")
_LONGEST_WRAPPED_LINE = 200
_LONGEST_CLAUSE = 120


def clean_prose(original: str) -> Cleaned:
    """Line breaks are kept where they end paragraphs, and dropped where they only wrap lines."""
    text = original
    for label in _VENDOR_LABELS if _INDENT in original else ():
        text = text.replace(label + _INDENT, " " * len(label) + _INDENT)
    has_paragraphs = max(map(len, text.split("\n"))) > _LONGEST_WRAPPED_LINE
    shown = (text if has_paragraphs else legible(text)).replace("\r", "")
    lines = shown.count("\n")
    wraps = lines > 12 and 2 * len(_WRAPPED_LINE.findall(shown)) > lines
    return clean(text, keep_lines=not wraps)


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    return map(re.Match.span, _SENTENCE.finditer(text, start, end))


def clause_around(text: str, start: int, end: int, stops: str = "，；。\n") -> Span:
    """The span widened on both sides to the nearest of `stops`."""
    low, high = max(0, start - _LONGEST_CLAUSE), min(len(text), end + _LONGEST_CLAUSE)
    for stop in stops:  # each stop found narrows the search for the next
        if (found := text.rfind(stop, low, start)) >= 0:
            low = found + 1
        if (found := text.find(stop, end, high)) >= 0:
            high = found
    return low, high


def sentence_around(text: str, start: int, end: int) -> Span:
    return clause_around(text, start, end, stops="；。\n")


def blank_brackets(text: str) -> str:
    """The text at its own length, with what stands in brackets (two deep) turned to `_`."""
    for _ in range(2):
        if "（" in text or "[" in text or "【" in text:
            text = _BRACKETED.sub(lambda match: "_" * len(match[0]), text)
    return text
