"""Bytes to text, for the formats that do not say their encoding."""

import codecs
import io
import math
import re
from typing import IO

from warehouse.schema.records import InputError

UNDECODABLE = "\uffff"
"""Stands in a stream for bytes that its encoding lacks. It is a noncharacter, so no real text holds it."""
codecs.register_error("ljp-mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

SAMPLE_BYTES = 1 << 18
_MAY_CONTINUE_A_CHARACTER = bytes(range(0x30, 0x100))
_ENOUGH_CHINESE = re.compile(rb"(?:[\x00-\x7f]*+[\x80-\xff]){400}[\x30-\xff]*+(?=[\x00-\x2f])")
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]
_NAME_SAMPLE = 200
_NOISE = 0.8
"""Judgments, padded and full of symbols, score up to 0.55, past the library's default. Misread Big5 scores over 0.8."""


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library's own threshold gives up at the first noisy passage, such as a table; ours is on the mean.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    if match is None or match.chaos >= _NOISE:
        raise InputError("not text in UTF-8, UTF-16, Big5 or GB18030: it is damaged or has another encoding")
    return match.encoding


def encoding_of_stream(sample: bytes) -> str:
    """By its first `SAMPLE_BYTES`."""
    return encoding_of(_opening(sample))


def _opening(sample: bytes) -> bytes:
    """Enough to tell the encoding and no more, so that a damaged row further down costs that row alone."""
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return sample[:4]
    if enough := _ENOUGH_CHINESE.match(sample):
        return enough[0]
    return sample.rstrip(_MAY_CONTINUE_A_CHARACTER) if len(sample) == SAMPLE_BYTES else sample


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def decode_names(names: list[bytes]) -> list[str]:
    """The names of an archive's members. One alone is often too short to tell GBK from Big5."""
    try:
        encoding = encoding_of(b"\n".join(names[:_NAME_SAMPLE]))
    except InputError:
        encoding = "ascii"  # An unreadable name is no reason to lose the member.
    return [name.decode(encoding, "backslashreplace") for name in names]


def text_stream(stream: IO[bytes], encoding: str) -> IO[str]:
    return io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding, "ljp-mark", newline="")
