"""Real documents, with the names that stand in them: what the finder of names is trained and measured on.

A name is known from the caption, from a court's mask (甲○○, 张某), from a word that can
only introduce a person, or, on the mainland, as one of the stand-ins that the data's names were replaced by.
"""

import json
import re
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jieba
import pyarrow.parquet as pq

from benchmarks.keys import DATA
from extractors.mainland.document.names import SURNAMES
from extractors.mainland.document.people import People
from extractors.taiwan.document import names as taiwan
from extractors.taiwan.document.judgment import Judgment
from extractors.text.cleaning import clean
from warehouse.schema.records import Document
from warehouse.sources import read

COMMON_SURNAMES = SURNAMES[:58]
_HAN = re.compile("[一-鿿]{2,4}")
_TAIWAN_MASK = re.compile(
    rf"[{taiwan.STEMS}]○○(?!○)|[{taiwan.PLAIN_SURNAMES}](?<![主雲員樹]\w)○[○一-鿿](?![○路街段區鄉鎮里村巷號市縣])"
)
_TAIWAN_INTRODUCED = re.compile(rf"(?:訴外人|證人|被害人|告訴人|代理人|負責人)(?=({taiwan.NAME}))")
_TAIWAN_OFFICER = re.compile(
    rf"(?:法官|書記官)([{taiwan.SURNAMES}][一-鿿]{{1,3}}?)(?=以上|[上右][為列]|正本|法官|[本如附書計]|中華|\W|$)"
)
_MAINLAND_MASK = re.compile(rf"[{COMMON_SURNAMES.replace('于', '')}]某{{1,2}}+[甲乙丙丁]?(?![市区县路镇村公律银人])")
_MAINLAND_OFFICER = re.compile(
    r"(?:代理人|代表人|负责人)：([一-鿿]{2,3})[，。、（]"
    r"|(?:审判[长员]|陪审员|书记员)：?([一-鿿]{2,3})(?=\n|$|二○)"
)


class Named(NamedTuple):
    doc_id: str
    original: str
    text: str
    """Cleaned, on one line."""
    parties: set[str]
    others: set[str]

    def pattern(self):
        names = sorted(self.parties | self.others, key=lambda name: (-len(name), name))
        return re.compile("|".join(map(re.escape, names)) or "(?!)")


@cache
def dictionary():
    """jieba's words: each with its frequency and its part of speech, which for a name starts with `nr`."""
    lines = Path(jieba.__file__).with_name("dict.txt").read_text(encoding="utf-8").splitlines()
    return {word: (int(count), part) for word, count, part in map(str.split, lines)}


def taiwan_texts():
    for name in ("older", "injury"):
        table = pq.read_table(DATA / "taiwan" / f"{name}.parquet", columns=["JID", "JFULL"])
        yield from zip(table["JID"].to_pylist(), table["JFULL"].to_pylist(), strict=True)
    for name in ("death", "more", "other"):
        with zipfile.ZipFile(DATA / "taiwan" / f"{name}.zip") as archive:
            records = (json.loads(archive.read(each)) for each in archive.namelist() if each.endswith(".json"))
            yield from ((record["JID"], record["JFULL"]) for record in records)


def taiwan_documents(keep):
    for doc_id, original in taiwan_texts():
        if not keep(doc_id):
            continue
        judgment = Judgment(original)
        text = judgment.text
        listed = [entry for entry in judgment.caption if _is_taiwanese_name(entry.name)]
        parties = {entry.name for entry in listed if entry.capacity != "other"}
        introduced = filter(taiwan.may_open_a_name, _TAIWAN_INTRODUCED.findall(text))
        others = {entry.name for entry in listed} | {
            *_TAIWAN_MASK.findall(text),
            *_TAIWAN_OFFICER.findall(text[-1500:]),
        }
        for name in {taiwan.leading_name(each, text) or "" for each in introduced}:
            if (
                len(name) == 3
                and _is_taiwanese_name(name)
                and (text.count(name) > 1 or name[0] in taiwan.PLAIN_SURNAMES)
            ):
                others |= (
                    set() if any(known.startswith(name) or name.startswith(known) for known in parties) else {name}
                )
        yield Named(doc_id, original, text, parties, others - parties)


def _is_taiwanese_name(name):
    is_plain = _HAN.fullmatch(name) and name[0] in taiwan.SURNAMES and not taiwan.is_organisation(name)
    return bool((is_plain and (len(name) < 4 or name[1] in taiwan.SURNAMES)) or _TAIWAN_MASK.fullmatch(name))


def mainland_documents(keep):
    files = (DATA / "mainland" / name for name in ("lending.csv", "other.csv"))
    documents = [item for file in files for item in read(file) if isinstance(item, Document)]
    listed = [name for each in documents for name in re.findall(r"[原被]告：(\w{3})[，。]", each.text)]
    given = "".join(letter for letter, _ in Counter("".join(name[1:] for name in listed)).most_common(37))
    surnames = "".join(sorted({*COMMON_SURNAMES, *(name[0] for name in listed)} - set("向于原应付")))
    stand_in = re.compile(f"[{surnames}][{given.replace('某', '')}]{{1,2}}")
    uses = Counter(name for each in documents for name in set(stand_in.findall(each.text)))
    for document in documents:
        if not keep(document.doc_id):
            continue
        lines = clean(document.text, keep_lines=True).text
        people = People()
        people.add_parties(lines[: lines.find("一案") + 2])
        text = lines.replace("\n", "")
        parties = {name for name in people.labels if _HAN.fullmatch(name) and len(name) < 4 and "公司" not in name}
        found = {*_MAINLAND_MASK.findall(text), *map("".join, _MAINLAND_OFFICER.findall(lines))}
        for name in stand_in.findall(text):
            is_sure = len(name) == 3 or (name[0] in COMMON_SURNAMES and text.count(name) > 1)
            if is_sure and uses[name] < 6 and dictionary().get(name, (0, "nr"))[1].startswith("nr"):
                found.add(name)
        others = {name for name in found if not any(name in party or party in name for party in parties)}
        yield Named(document.doc_id, document.text, text, parties, others)


def mainland_names():
    """The names in jieba's dictionary that have a common surname: the data's own use too few letters."""
    names = (word for word, (count, part) in dictionary().items() if part.startswith("nr") and count < 20)
    return [name for name in names if len(name) == 3 and name[0] in COMMON_SURNAMES[:34]]
