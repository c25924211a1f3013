"""The text of a .docx file as it prints: with tracked changes accepted, and without struck or hidden runs.

anydoc, which reads the other word processors' files, loses the words that have a phonetic guide.
"""

import zipfile
from collections.abc import Iterator
from typing import IO, Any

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.word_numbering import Numbering, W

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_SHOWN = (f"{W}del", f"{W}moveFrom", f"{W}rt", _FALLBACK)
"""Deleted text, phonetic guides, and the second copy of a text box."""
_TEXT = {f"{W}{name}" for name in ("t", "tab", "ptab", "br", "cr", "noBreakHyphen")}
_HIDING = (f"{W}strike", f"{W}dstrike", f"{W}vanish")
_CONTINUES_A_ROW = "parent::w:tc/preceding-sibling::w:tc[1] and not(preceding-sibling::w:p[1])"
_STYLE_DEPTH = 20


def docx_text(packed: IO[bytes]) -> str:
    try:
        # Only these parts are unpacked: scanned exhibits can make the others large.
        with zipfile.ZipFile(packed) as package:
            body = _part(package, "document")
            styles, lists = (
                _part(package, name) if f"word/{name}.xml" in package.namelist() else None
                for name in ("styles", "numbering")
            )
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError("not a .docx file, or a damaged one") from error
    numbering = None if styles is None or lists is None else Numbering(lists, styles)
    hiding = _hiding_by_style(styles)
    for element in list(body.iter(*_NOT_SHOWN)):
        element.clear()
    pieces = []
    for paragraph in body.iter(f"{W}p"):
        pieces.append("\t" if paragraph.xpath(_CONTINUES_A_ROW) else "\n")
        words = "".join(_shown(paragraph, hiding.get(paragraph.style, {}), hiding))
        label = numbering.label(paragraph) if numbering else ""
        pieces.append(words and label + words)
    return "".join(pieces[1:])


def _part(package: zipfile.ZipFile, name: str) -> Any:
    from docx.oxml import parse_xml

    return parse_xml(limits.read_markup(package, f"word/{name}.xml"))


def _shown(parent: Any, inherited: dict[str, bool], by_style: dict[str, dict[str, bool]]) -> Iterator[str]:
    """The runs at any depth, but for those of a text box, which has paragraphs of its own."""
    for child in parent:
        if child.tag == f"{W}r":
            if any((inherited | by_style.get(child.style, {}) | _hiding(child)).values()):
                continue
        elif child.tag in _TEXT and parent.tag == f"{W}r":
            yield str(child)
        elif child.tag == f"{W}sym":  # Symbol fonts, in which forms draw their boxes, lie at U+F000.
            code = int(child.get(f"{W}char", "0"), 16)
            yield chr(code if 0xFF < code < 0xD800 else 0xF000 | code & 0xFF)
        elif child.tag == f"{W}checkBox":
            states = [*child.iterfind(f"{W}checked"), *child.iterfind(f"{W}default")]
            yield "☑" if states and _is_on(states[0]) else "□"
        if child.tag != f"{W}p":
            yield from _shown(child, inherited, by_style)


def _hiding(run_or_style: Any) -> dict[str, bool]:
    """Each hiding property that it turns on or off."""
    marks = run_or_style.iterfind(f"{W}rPr/*")
    return {mark.tag: _is_on(mark) for mark in marks if mark.tag in _HIDING}


def _is_on(mark: Any) -> bool:
    return mark.get(f"{W}val") not in ("0", "false", "off")


def _hiding_by_style(styles: Any) -> dict[str, dict[str, bool]]:
    by_id = {} if styles is None else {style.styleId: style for style in styles.iter(f"{W}style")}
    own = {name: _hiding(style) for name, style in by_id.items()}

    def inherited(name: str, depth: int) -> dict[str, bool]:
        return inherited(by_id[name].basedOn_val, depth - 1) | own[name] if depth and name in by_id else {}

    return {name: inherited(name, _STYLE_DEPTH) for name in by_id if name}
