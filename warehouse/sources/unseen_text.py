"""anydoc gives hidden text and tracked deletions as if they were shown, but says what is struck through.

So each format is handed to it with those marked as struck.
"""

import io
import re
import struct
import zipfile

from warehouse.schema.records import InputError
from warehouse.sources import limits

_RTF_UNSEEN = re.compile(rb"(\\\\)|\\(?:v|deleted)(?![a-z])")

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}%s"
_ODF_ASIDES = (_ODF % ("office", "annotation"), _ODF % ("text", "ruby-text"))

# From [MS-DOC]: where the file's header names its table stream and the index of its character properties.
_TABLE_FLAG, _PROPERTY_INDEX, _PAGE = 0x0B, 0xFA, 512
_DELETED, _HIDDEN, _STRUCK = 0x0800, 0x083C, 0x0837
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, None, 3)
"""By a property's top three bits. None: the next byte says."""


def rtf_with_unseen_struck(data: bytes) -> bytes:
    if not data.rstrip(b"\0\r\n\t ").endswith(b"}"):
        raise InputError("the RTF file is cut short")
    limits.check_tags(data.count(b"{"))
    return _RTF_UNSEEN.sub(lambda word: word[1] or rb"\strike", data)


def odt_with_unseen_struck(data: bytes) -> bytes:
    """Also without comments, phonetic guides and pictures."""
    from lxml import etree

    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as package, zipfile.ZipFile(packed, "w") as copy:
        for name in {"content.xml", "styles.xml"}.intersection(package.namelist()):
            markup = limits.read_markup(package, name)
            try:
                tree = etree.fromstring(markup, etree.XMLParser(resolve_entities=False))
            except etree.XMLSyntaxError as error:
                raise InputError("the .odt file is damaged, nested too deep or protected by a password") from error
            etree.strip_elements(tree, *_ODF_ASIDES, with_tail=False)
            for style in tree.iter(_ODF % ("style", "text-properties")):
                if style.get(_ODF % ("text", "display")) == "none":
                    style.set(_ODF % ("style", "text-line-through-style"), "solid")
            copy.writestr(name, etree.tostring(tree, encoding="utf-8"))
    return packed.getvalue()


def doc_with_unseen_struck(data: bytes) -> bytes:
    import olefile

    copy = io.BytesIO(data)
    with olefile.OleFileIO(copy, write_mode=True) as file:
        main = bytearray(file.openstream("WordDocument").read())
        table = "1Table" if main[_TABLE_FLAG] & 2 else "0Table"
        if main[_TABLE_FLAG] & 1 or not file.exists(table):  # It has a password or is too old, as anydoc will say.
            return data
        start, size = struct.unpack_from("<II", main, _PROPERTY_INDEX)
        index = file.openstream(table).read()[start : start + size]
        for (page,) in set(struct.iter_unpack("<I", index[size // 8 * 4 + 4 :])):
            _strike_in_page(memoryview(main)[page * _PAGE : (page + 1) * _PAGE])
        file.write_stream("WordDocument", bytes(main))
        return copy.getvalue()


def _strike_in_page(page: memoryview) -> None:
    """A page holds the bounds of its runs, where the properties of each lie, the properties, and the count of runs."""
    runs = page[-1]
    for half in set(page[4 * (runs + 1) :][:runs]) - {0}:
        at, end = 2 * half + 1, 2 * half + 1 + page[2 * half]
        unseen = False
        while at + 2 < end:
            (code,) = struct.unpack_from("<H", page, at)
            unseen |= code in (_DELETED, _HIDDEN) and bool(page[at + 2] & 1)
            if unseen and code in (_DELETED, _HIDDEN, _STRUCK):
                struct.pack_into("<HB", page, at, _STRUCK, 1)
            at += 2 + (_OPERAND_BYTES[code >> 13] or 1 + page[at + 2])
