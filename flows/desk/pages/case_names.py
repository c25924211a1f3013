"""How a page names a case."""

from urllib.parse import quote

from extractors.text.names.file_names import perhaps_personal
from warehouse.schema.ids import parse_jid

_JUDGMENT_URL = "https://judgment.judicial.gov.tw/FJUD/data.aspx?ty=JD&id="


def is_invented(citation: str) -> bool:
    """Whether it cites a judgment of the demo. Their dockets begin with 示, as no court's does."""
    return "年度示" in citation or "）示" in citation


def nameless(label: str) -> str | None:
    """A user's label for a case or a file, unless it may name a person or stands in for one that does."""
    return None if perhaps_personal(label) or label.startswith("file-") else label


def link(doc_id: str) -> str | None:
    """A judgment on the Judicial Yuan's site."""
    return _JUDGMENT_URL + quote(doc_id, safe="") if parse_jid(doc_id) else None
