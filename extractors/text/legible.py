"""Text as a reader sees it. A copy from a PDF or a web page holds look-alike letters, invisible marks and margins."""

import re
import unicodedata
from collections.abc import Iterable

from extractors.text.margins import Span, margins

NOTHING = "\u200b"
"""Holds the place of a character that is not to be read."""

_INVISIBLE = "\xad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_LOOK_ALIKE = "\u2e80-\u2fd5\uf900-\ufad9\U0002f800-\U0002fa1d"  # radicals and compatibility ideographs
_ODD = re.compile(f"[{_INVISIBLE}{_LOOK_ALIKE}]")
_ODD_HIGH_BYTES = b"\x03\x18\x20\x2e\x2f\xf9\xfa\xfe"
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
# Unicode gives these radicals no equivalent, though fonts draw them as the letter.
_RADICALS = dict(
    zip(
        "⺎⺒⺓⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰",
        "兀巳幺民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙",
        strict=True,
    )
)


def legible(text: str) -> str:
    """With standard letters, and without invisible marks, line numbers and page numbers. Offsets are not kept."""
    return restored(text).replace(NOTHING, "")


def restored(text: str) -> str:
    """As `legible`, but of the same length: `NOTHING` stands for each character dropped."""
    if _has_odd_letters(text):
        text = _ODD.sub(_standard, text)
    return blanked(text, spans) if (spans := margins(text)) else text


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The spans come in order, and do not overlap."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], NOTHING * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def _has_odd_letters(text: str) -> bool:
    """Several times faster than a search by the pattern, and every document of an archive comes here."""
    high_bytes = text.encode("utf-16-le", "surrogatepass")[1::2]
    if "\xad" in text or len(high_bytes) != len(text):  # the latter: a letter beyond the basic plane
        return True
    for byte in _ODD_HIGH_BYTES:
        offset = -1
        while byte in high_bytes and (offset := high_bytes.find(byte, offset + 1)) >= 0:
            if _ODD.match(text, offset):
                return True
    return False


def _standard(odd: re.Match[str]) -> str:
    letter = odd[0]
    return NOTHING if _IS_INVISIBLE.match(letter) else _RADICALS.get(letter) or unicodedata.normalize("NFKC", letter)
