"""Bytes to text, for the formats that do not say their encoding."""

import codecs
import io
from typing import IO

from warehouse.schema.records import InputError

UNDECODABLE = "\uffff"
"""Stands in a stream for bytes that its encoding lacks. It is a noncharacter, so no real text holds it."""
codecs.register_error("ljp-mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "big5hkscs"]


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Court texts are full of padding and symbols that the default threshold takes for noise.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if match is None:
        raise InputError("not text in UTF-8, UTF-16, Big5 or GB18030: it is damaged or has another encoding")
    return match.encoding


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def text_stream(stream: IO[bytes], encoding: str) -> IO[str]:
    return io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding, "ljp-mark", newline="")
