"""Whose courts a text comes from."""

from collections.abc import Iterator
from itertools import accumulate

from warehouse.schema.ids import parse_jid
from warehouse.schema.records import Document

# The commonest characters of court prose that the two scripts write differently.
_TRADITIONAL = "訴請為與決證審書號條償損費辯還錢見過時這個沒對認實"
_SIMPLIFIED = "诉请为与决证审书号条偿损费辩还钱见过时这个没对认实"
_SAMPLE = 2000


def is_taiwanese(document: Document) -> bool:
    if document.form != "text":
        return document.form == "sheet"
    if not document.named_by_file and parse_jid(document.doc_id):
        return True
    sample = document.text[:_SAMPLE]
    traditional = sum(_counts(_TRADITIONAL, sample))
    return all(simplified <= traditional for simplified in accumulate(_counts(_SIMPLIFIED, sample)))


def _counts(letters: str, text: str) -> Iterator[int]:
    """`in` is many times faster than `count`, and one script's letters are mostly absent."""
    return (text.count(letter) for letter in letters if letter in text)
