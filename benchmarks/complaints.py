"""Simulated complaints: each judgment cut down to its caption and the plaintiff's own case, and read afresh."""

from collections import defaultdict

from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.extract import extract
from warehouse.schema.records import Document
from warehouse.schema.suits.order import ORDER
from warehouse.sources import read


def complaint_of(text):
    """None where the judgment does not set the plaintiff's case apart."""
    judgment = Judgment(text)
    spans = [
        judgment.cleaned.to_original(s.start, s.end) for s in judgment.sections if s.voice in ("caption", "plaintiff")
    ]
    if len(spans) < 2:
        return None
    caption, *case = (judgment.cleaned.original[start:end] for start, end in spans)
    return f"{caption}\n為請求損害賠償事件，依法起訴：\n" + "\n".join(case)


def complaint_tables(paths, doc_ids):
    """The order model's inputs for these judgments, under the same ids."""
    rows, wanted = defaultdict(list), set(doc_ids)
    for document in (record for path in paths for record in read(path) if isinstance(record, Document)):
        if document.doc_id in wanted and (text := complaint_of(document.text)):
            wanted.remove(document.doc_id)
            for name, found in extract(Document(document.doc_id, text), "tw_complaint").rows.items():
                rows[name] += found
    return {table.name: table.from_rows(rows[table.name]) for table in ORDER.inputs}
