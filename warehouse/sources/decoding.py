"""Bytes to text, for the formats that do not say their encoding."""

import codecs
import io
import re
from typing import IO

from warehouse.schema.records import InputError

UNDECODABLE = "\uffff"
"""Stands in a stream for damaged bytes. It is a noncharacter, so no real text holds it."""
SAMPLE_BYTES = 1 << 18
"""The start of a stream, by which its encoding is told."""

_CODECS = {"big5": "cp950", "gbk": "gb18030", "gb18030": "gb18030"}
_BIG5_VENDOR_CHARACTER = re.compile(rb"[\x81-\xa0\xc6-\xc8\xfa-\xfe][\x40-\x7e\xa1-\xfe]")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Big5 leaves room for each office's own characters, mostly those of rare names. They are no damage."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "cp950" and (own := _BIG5_VENDOR_CHARACTER.match(error.object, error.start)):
        return "\ufffd", own.end()
    return UNDECODABLE, error.end


codecs.register_error("ljp-mark", _stand_in)


def encoding_of(start: bytes) -> str:
    from chardetng_py import EncodingDetector

    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    detector = EncodingDetector()
    detector.feed(start, last=False)
    return _CODECS.get(detector.guess(tld=None, allow_utf8=True).lower(), "utf_8")


def decode(data: bytes) -> str:
    text = data.decode(encoding_of(data), "ljp-mark")
    if UNDECODABLE in text:
        raise InputError("not text in UTF-8, UTF-16, Big5 or GB18030: it is damaged or has another encoding")
    return text.removeprefix("\ufeff")


def decode_names(names: list[bytes]) -> list[str]:
    """The names of an archive's members, which together tell GBK from Big5 better than each alone."""
    encoding = encoding_of(b"\n".join(names)[:SAMPLE_BYTES] + b"\n")
    return [name.decode(encoding, "backslashreplace") for name in names]


def text_stream(stream: IO[bytes], encoding: str) -> IO[str]:
    return io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding, "ljp-mark", newline="")
