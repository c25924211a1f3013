"""The text of a binary Word (.doc), OpenDocument or RTF file, through anydoc."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from warehouse.schema.records import InputError
from warehouse.sources.unseen_text import doc_with_unseen_struck, odt_with_unseen_struck, rtf_with_unseen_struck

if TYPE_CHECKING:
    from anydoc import Block, Inline

_PREPARED = {"doc": doc_with_unseen_struck, "odt": odt_with_unseen_struck, "rtf": rtf_with_unseen_struck}


def office_text(data: bytes) -> str:
    import anydoc

    try:
        kind = anydoc.format_from_bytes(data)
        if kind is None or kind not in _PREPARED:
            raise InputError("not a .doc, .odt or .rtf document: it is damaged, has a password, or is of another kind")
        return "\n".join(_lines(anydoc.to_document(_PREPARED[kind](data), kind).blocks))
    except anydoc.EncryptedError as error:
        raise InputError("protected by a password: save it without one") from error
    except anydoc.ResourceLimitError as error:
        raise InputError(f"is larger or more deeply nested than its reader's limit ({error.limit})") from error
    except anydoc.ConvertError as error:
        raise InputError("the document is damaged, cut short or older than Word 97: save it as .docx") from error


def _lines(blocks: Iterable["Block"]) -> Iterator[str]:
    for block in blocks:
        if numbered := block.list:
            for number, item in enumerate(numbered.items, numbered.start):
                label = "" if numbered.marker == "bullet" else f"{item.marker_label or f'{number}.'} "
                yield label + "\n".join(_lines(item.blocks))
        elif table := block.table:
            for row in table.grid:
                yield "\t".join("\n".join(_lines(slot.cell.blocks)) for slot in row if slot.cell)
        elif block.blocks:
            yield from _lines(block.blocks)
        else:
            yield block.text or _words(block.content or ())


def _words(inlines: Iterable["Inline"]) -> str:
    return "".join(
        "\n" if inline.kind == "line_break" else inline.text or _words(inline.content or ())
        for inline in inlines
        if not (inline.style and inline.style.strike)
    )
