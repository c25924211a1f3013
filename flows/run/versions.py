"""The versions of the screen and the extractors are fingerprints of their code, so no change goes unnoticed."""

from flows import suits
from warehouse.schema.fingerprint import fingerprint
from warehouse.schema.records import Kind


def screen_version() -> str:
    """The readers count too: a file must be read again once they read it better."""
    screens = (extractor.screen.__module__ for extractor in suits.extractors())
    return fingerprint("warehouse.sources", "extractors.extractor", "extractors.text.names.file_names", *screens)


def extractor_versions() -> dict[Kind, str]:
    return {
        kind: fingerprint("extractors.cases", extractor.extract.__module__)
        for extractor in suits.extractors()
        for kind in extractor.kinds
    }
