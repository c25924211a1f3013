"""The people named in a document: the model's candidates, weighed over all the places where each is written."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from extractors.text.names.model import candidates, is_common_pair

_SPELLING = re.compile(r"[^\W\d_A-Za-z](?:[^\W\d_]|[○×*\ue000-\uf8ff]|(?<=某)\d)+")
_POSSIBLE = 0.02
_INTRODUCES = ("證人", "证人", "訴外人", "案外人", "代理人", "担保人", "法官", "書記官", "书记员", "判长", "判员")
"""After these, any possible name is taken."""
_PLACE_ENDS = ("区", "區", "小区", "社區", "街", "巷", "鎮", "镇", "鄉")
_LIKELY = 0.9
_SURE = 0.98


def find_names(text: str, known: Collection[str], surnames: str, least: float) -> dict[str, int]:
    """Each Chinese name in cleaned text other than the `known`, and where it first stands, in that order.

    At one of its places, a name has a chance of at least `least`; a higher one if it has none of the `surnames`,
    or reads as a word.
    """
    chances: dict[str, list[float]] = defaultdict(list)
    first: dict[str, int] = {}
    for start, end, chance in _apart(candidates(text, _POSSIBLE)):
        if not (spelt := _SPELLING.match(text, start, end)):
            continue
        name, end = spelt[0], spelt.end()
        if name not in known and not _touches(text, start, end, known):
            if text.endswith(_INTRODUCES, 0, start) and not is_ordinary(name[:2]):
                chance = max(chance, least)
            elif chance < _needed(text, start, end, surnames):
                continue
            chances[name].append(chance)
            first.setdefault(name, start)
    names = {name for name, each in chances.items() if max(each) >= least and _is_steady(name, each, text, least)}
    for name in [name for name in names if name[:-1] in names]:
        # A name recurs whole, while what follows it varies.
        if sum(chances[name[:-1]]) > sum(chances[name]) and text.count(name[:-1]) > 2 * text.count(name):
            names.remove(name)
    return {name: start for name, start in first.items() if name in names}


def short_forms(text: str, name: str) -> Iterator[str]:
    """The halves of a name of three letters that also stand without the rest: a given name, or part of a slip."""
    if len(name) != 3 or not name.isalpha() or name.isascii() or "某" in name:
        return
    whole = text.count(name)
    if text.count(name[1:]) > whole and not is_common_pair(name[1:]):
        yield name[1:]
    if text.count(name[:2]) > whole and not is_common_pair(name[:2]):
        yield name[:2]


def is_ordinary(words: str) -> bool:
    """Whether the letters run as they do in many documents outside names."""
    return len(words) > 1 and "○" not in words and all(is_common_pair(a + b) for a, b in pairwise(words))


def is_misspelt(written: str, name: str) -> bool:
    return len(written) == len(name) > 2 and sum(a != b for a, b in zip(written, name, strict=True)) == 1


def _needed(text: str, start: int, end: int, surnames: str) -> float:
    """The chance that a candidate needs where something speaks against it."""
    has_surname = text[start] in surnames
    if (end - start == 2 and not has_surname) or text.startswith("小区", end - 1):
        return math.inf
    if text.startswith(_PLACE_ENDS, end):
        return _SURE
    return _LIKELY if not has_surname or is_ordinary(text[start:end]) else 0


def _apart(found: list[tuple[int, int, float]]) -> list[tuple[int, int, float]]:
    """Of candidates that overlap, the likelier; both where both are likely."""
    kept: list[tuple[int, int, float]] = []
    for each in found:
        if not kept or each[0] >= kept[-1][1] or min(each[2], kept[-1][2]) > 0.8:
            kept.append(each)
        elif each[2] > kept[-1][2]:
            kept[-1] = each
    return kept


def _touches(text: str, start: int, end: int, known: Collection[str]) -> bool:
    """Whether this is a known name, with a letter too many or too few."""
    spans = ((start, end + 1), (start, end - 1), (start - 1, end), (start - 1, end - 1), (start, end + 2))
    return any(text[first:last] in known for first, last in spans if last - first > 1)


def _is_steady(name: str, chances: list[float], text: str, least: float) -> bool:
    """An ordinary word looks like a name at only a few of its places."""
    is_sure = max(chances) > _SURE and not is_ordinary(name)
    return is_sure or sum(chances) >= least / 2 * text.count(name)
