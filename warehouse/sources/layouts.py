"""The known layouts of a record, whether it comes as JSON, a table's row or a Parquet row."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import orjson

from warehouse.schema.ids import parse_jid
from warehouse.schema.records import Document, InputError, Refusal, Withdrawal
from warehouse.sources import limits
from warehouse.sources.cells import NoValue
from warehouse.sources.cleaning import clean_dump_text, html_text
from warehouse.sources.dates import has_two_readings, parse_date
from warehouse.sources.hearings import Hearings
from warehouse.sources.source import Item, Source

Fields = Mapping[str, Any]

KNOWN_LAYOUTS = (
    "open-data judgments (JID, JFULL), mainland judgments (全文, qwContent or Html), "
    "hearing turns (case, speaker, text) or the MSJudge release"
)
_REQUIRED = {
    "open_data": [{"jid", "jfull"}, {"jid", "jfullx"}],
    "dump": [{"全文", "原始链接"}, {"全文", "案号"}],
    "wenshu": [{"qwcontent"}, {"s1", "s5", "s7"}],
    "wenshu_page": [{"title", "html"}, {"文书id", "html"}, {"doccontent"}],
    "msjudge": [{"courtdebate"}],
    "withdrawal": [{"裁判id", "刪除日期"}],
    "turn": [{"speaker", "text"}, {"role", "text"}],
}
_ID_AND_DATE = {
    "open_data": ("jid", ""),
    "dump": ("原始链接", "裁判日期"),
    "wenshu": ("s5", "s31"),
    "wenshu_page": ("文书id", "裁判日期"),
}
_ESSENTIAL = {"case"}.union(*(names for choices in _REQUIRED.values() for names in choices))
_SYNONYMS = {
    "case": "caseid caseno casenumber 案号 案件 案件编号",
    "speaker": "zhspeaker 发言人 说话人 发言者 讲话人",
    "role": "zhrole 角色 身份 诉讼地位",
    "text": "zhtext utterance content words 内容 发言 发言内容 文本",
}
_STANDS_FOR = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}
_WENSHU_SECTIONS = ("s22", "s23", "s24", "s25", "s26", "s27", "s28")
_ENVELOPES = ("result", "data")
_DOC_ID = re.compile(r"docid=([0-9a-f]{32})(?![0-9a-f])", re.IGNORECASE)
_SIGNED = re.compile(r"二\s*[〇○OＯo0０零Ο][^年]{2,6}年")
_TWO_READINGS = (
    "the date can be read with the day or the month first, so this judgment and any like it are read "
    "without one: write dates as YYYY-MM-DD"
)
_REFUSALS_BEFORE_A_LAYOUT = 1000


@lru_cache(maxsize=64)
def recognise(names: tuple[str, ...]) -> tuple[str, dict[str, str]] | None:
    """The layout that these field names make, and each standard name's spelling among them."""
    folded = {re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", name)).lower(): name for name in names}
    spellings = {_STANDS_FOR[key]: name for key, name in folded.items() if key in _STANDS_FOR} | folded
    for layout, choices in _REQUIRED.items():
        if any(required <= spellings.keys() for required in choices):
            return layout, spellings
    return None


def deciding_fields(names: tuple[str, ...]) -> tuple[str, str, str] | None:
    """What `stands_alone` needs: the layout, and which names hold the id and any date. None if records have no ids."""
    layout, spellings = recognise(names) or ("", {})
    id_name, date_name = (spellings.get(name, "") for name in _ID_AND_DATE.get(layout, ("", "")))
    return (layout, id_name, date_name) if id_name else None


def stands_alone(layout: str, record_id: object, day: object = None) -> bool:
    """Whether a record is read the same without those before it, and has no bearing on those after it."""
    find_id: Callable[[str], object] = (
        parse_jid if layout == "open_data" else _DOC_ID.search if layout == "dump" else str
    )
    return bool(find_id(_string(record_id))) and not has_two_readings(_string(day))


def read_records(source: Source, records: Iterable[tuple[str, object]], layout: str | None = None) -> Iterator[Item]:
    """Interpret each (location, record). An `InputError` in place of a record says why it could not be parsed.

    `layout` is the one that a header has already shown.
    """
    reader = RecordReader(source)
    held: list[Refusal] = []
    empty = True
    for location, record in records:
        try:
            item = reader.read(record, location)
        except InputError as error:
            item = Refusal(source.at(location), str(error))
            if not (layout or reader.recognised):
                # A file of another kind gets one refusal, not one a line.
                held.append(item)
                if len(held) == _REFUSALS_BEFORE_A_LAYOUT:
                    break
                continue
        if reader.hearings.size > limits.IN_MEMORY_BYTES:
            raise limits.too_large("a table of hearing turns", limits.IN_MEMORY_BYTES)
        yield from held
        held.clear()
        if item:
            empty = False
            yield item
    if held:
        raise InputError(held[0].cause)
    if empty and not reader.hearings.size and layout != "withdrawal":
        raise InputError("holds no records")
    yield from reader.hearings.documents(source)
    if reader.undated:
        yield reader.undated


class RecordReader:
    """Reads the records of one file."""

    def __init__(self, source: Source) -> None:
        self.recognised = 0
        self.hearings = Hearings()
        self.undated: Refusal | None = None
        """Names the first judgment that is left without a date, though its record gives one."""
        self._source = source
        self._keys: Counter[str] = Counter()

    def read(self, record: object, location: str) -> Item | None:
        if isinstance(record, InputError):
            raise record
        if isinstance(record, dict) and not recognise(tuple(record)):
            record = next((record[key] for key in _ENVELOPES if isinstance(record.get(key), dict)), record)
        if not isinstance(record, dict) or not (found := recognise(tuple(record))):
            raise InputError(f"no known layout: expected {KNOWN_LAYOUTS}")
        self.recognised += 1
        layout, spellings = found
        if layout == "msjudge":
            return self._msjudge(record, location)
        read: Callable[[Fields, str], Item | None] = getattr(self, f"_{layout}")
        fields = {name: record[spelling] for name, spelling in spellings.items()}
        for name in _ESSENTIAL.intersection(fields):
            if isinstance(fields[name], NoValue):
                raise InputError(f"{spellings[name]} is an Excel error, or a formula with no stored value")
        return read(fields, location)

    def _open_data(self, fields: Fields, location: str) -> Document:
        full = fields.get("jfullx")
        text = full.get("JFULLCONTENT") if isinstance(full, dict) else fields.get("jfull")
        return open_data_document(
            self._source, fields["jid"], text, fields.get("jtitle"), fields.get("jdate"), location
        )

    def _dump(self, fields: Fields, location: str) -> Document:
        link = _DOC_ID.search(_string(fields.get("原始链接")))
        text = clean_dump_text(_text(fields["全文"] or "", "全文"))
        details = map(fields.get, ("案号", "案件名称", "法院", "案由", "审理程序", "裁判日期"))
        return self._mainland(link[1].lower() if link else "", text, location, *map(_string, details))

    def _wenshu(self, fields: Fields, location: str) -> Document:
        sections = [_string(fields.get(name)) for name in _WENSHU_SECTIONS]
        whole = fields.get("qwcontent") or ("<br>".join(sections) if fields.get("s27") else fields.get("qwcontent"))
        text = clean_dump_text(html_text(_text(whole, "qwContent")))
        details = map(fields.get, ("s7", "s1", "s2", "s11", "s9", "s31"))
        return self._mainland(_string(fields.get("s5")), text, location, *map(_string, details))

    def _wenshu_page(self, fields: Fields, location: str) -> Document:
        """The site's layout until 2019. Its PubDate is the day of publication, not of the decision."""
        text = clean_dump_text(html_text(_text(fields.get("html", fields.get("doccontent")), "Html")))
        title = fields.get("title") or fields.get("案件名称")
        details = [fields.get("案号"), title, *map(fields.get, ("法院名称", "案由", "审判程序", "裁判日期"))]
        return self._mainland(_string(fields.get("文书id")), text, location, *map(_string, details))

    def _mainland(self, doc_id: str, text: str, location: str, *details: str) -> Document:
        number, title, court, cause, procedure, day = details
        if doc_id:
            document = self._source.document(doc_id, text, location)
        else:
            # The case number stays put when rows are added or sorted; a position does not.
            self._keys[number] += 1
            count = self._keys[number]
            key = number if number and count == 1 else f"{number}#{count}"
            document = self._source.unnamed_document(text, key=key if location else "", location=location)
        document.case_number, document.title, document.court = number or None, title or None, court or None
        document.cause, document.procedure = cause or None, procedure or None
        document.decided_on = parse_date(day) if day else None
        if has_two_readings(day) and not _SIGNED.search(text):
            self.undated = self.undated or Refusal(self._source.at(location), _TWO_READINGS)
        return document

    def _msjudge(self, record: Fields, location: str) -> Document:
        key = f"{self.recognised:06d}:{location.partition(' ')[2]}" if location else ""
        return self._source.unnamed_document(orjson.dumps(record).decode(), "msjudge", key, location)

    def _withdrawal(self, fields: Fields, _place: str) -> Withdrawal:
        jid = _string(fields["裁判id"]).rstrip(",")
        if not parse_jid(jid):
            raise InputError("裁判ID is not a JID")
        return Withdrawal(jid)

    def _turn(self, fields: Fields, _place: str) -> None:
        role, speaker = (_string(fields.get(name)).rstrip(":：") for name in ("role", "speaker"))
        tag = f"{role}（{speaker}）" if role and speaker else role or speaker
        self.hearings.add(_string(fields.get("case")), tag, _string(fields["text"]))


def open_data_document(
    source: Source, jid: object, text: object, title: object, day: object, location: str
) -> Document:
    doc_id = _string(jid)
    if not doc_id:
        raise InputError("JID is empty")
    document = source.document(doc_id, _text(text, "JFULL"), location)
    document.title = _string(title) or None
    document.decided_on = parse_date(_string(day))
    if not document.decided_on and (parts := parse_jid(doc_id)):
        document.decided_on = parts.decided_on
    return document


def _string(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return "、".join(map(_string, value))
    return "" if value is None else str(value)


def _text(value: object, name: str) -> str:
    """An empty text is no damage: courts publish records whose text is withheld."""
    if not isinstance(value, str):
        raise InputError(f"{name} is missing or is not text")
    if len(value) > limits.DOCUMENT_BYTES:
        raise limits.too_large(name, limits.DOCUMENT_BYTES)
    return value
