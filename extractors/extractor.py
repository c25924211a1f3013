"""What the engine asks of an extractor, and which extractor a document goes to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from extractors.text.legible import legible
from warehouse.schema.records import Document, Extraction, Kind, Screening
from warehouse.schema.table import Row


@dataclass(frozen=True, kw_only=True)
class Extractor:
    """Its functions are sent to workers by name, so each stands at the top level of a module.

    Its version is a fingerprint of the module of `extract`, with all that this imports.
    """

    kinds: tuple[Kind, ...]
    screen: Callable[[Document], Screening | None]
    """Runs on every document of an archive. None for one that is of no concern to it, such as another country's."""
    extract: Callable[[list[tuple[Document, Kind]]], list[Extraction]]
    """Given the documents of one case, returns an extraction for each."""
    derive: Callable[[dict[str, list[Row]]], None] | None = None
    """Computes a document's derived factors again, once a person has corrected its rows."""


def screen(extractors: Sequence[Extractor], document: Document) -> Screening:
    """By the first extractor that keeps the document; else the first reason to leave it."""
    if document.form in ("text", "turns") and (text := legible(document.text)) != document.text:
        document = replace(document, text=text)
    left = None
    for extractor in extractors:
        if screening := extractor.screen(document):
            if screening.kind:
                return screening
            left = left or screening
    return left or Screening(None, "no kind of suit concerns it")
