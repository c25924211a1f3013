"""A document's court, case number and date."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

from extractors.text.cleaning import clean
from extractors.text.dates import find_dates
from extractors.text.rules import Rule
from warehouse.schema.records import Document

STAGES = "初终再申撤特"
"""A case number has one of these letters, for its instance or procedure."""
CASE_NUMBER = Rule(
    "case_number",
    r"[（(\[〔【]?(?P<year>(?:19|20)\d\d)[）)\]〕】_-]?(?P<court>(?![年号])[一-鿿（）()]{0,8}?\d{0,4})"
    rf"(?P<docket>[民商][一-鿿（）()]{{0,5}}?[{STAGES}])字?第?0*(?P<serial>\d{{1,6}})号?",
    ["（2019）浙0199民初123号", "（2015）青民一初字第00042号", "2019浙0199民初123", "（2014）河民一（民）初字第8号"],
    ["2019年民间借贷"],
)
COURT = Rule(
    "court_name",
    r"(?:^|(?<=[\s：:书]))(?:(?![书：:])[一-鿿]){2,24}?(?:人民|铁路运输|互联网)法院",
    ["江南省青河市人民法院民事判决书", "法院：青河区人民法院"],
)
RULING_OPENS = Rule(
    "ruling_opens",
    r"判(?:\s*决\s*如\s*下|决(?<=如下判决)|决[：:](?:(?<=[定条席院][，,]判决.)|(?<=[定条席]判决.))|决(?:主文"
    r"|结果)(?<=\n....)[：:]?\s*\n)",
    ["之规定，判决如下：", "的规定，缺席判决：", "作出如下判决"],
)
COURT_CODE = re.compile(r"）(?P<province>.)\d{2,4}[民商]")
"""In a `case_id` of 2016 or later."""
_MAY_BE_A_DOCKET = re.compile(f"[民商].{{0,5}}[{STAGES}]")
_AROUND_A_DOCKET = 30
"""Characters enough for the rest of a number. Normalising more is slow."""
_SIGNED = re.compile(r"二\s*[〇○OＯo0０零Ο]\s*\S\s*\S\s*年[^月]{1,6}月[^日]{1,8}日")
_ZEROS = str.maketrans("Ｏo0０", "○○○○")
_REGION = re.compile(r"^(?:中华人民共和国)?(?:.{2,3}省|.{2,6}自治区)?")
_HEADING_CHARACTERS = 300
_BRACKETS = re.compile(r"[（）()]")


def read_docket(document: Document, header: str) -> tuple[str | None, str | None]:
    """The case number and the court. The number comes from a column, the header or the file's name, never the body.

    A number names its court, by code since 2016 and by abbreviation before, so it is the `case_id` by itself, and
    documents join whether or not they spell the court out. Only a number without either takes the court's name.
    """
    court = document.court or None
    if not court and "法院" in header:
        named = COURT.search(unicodedata.normalize("NFKC", header).removeprefix("文书内容"))
        court = named[0] if named else None
    for source in (document.case_number, header, document.file_name):
        if number := find_number(source or ""):
            return case_id_of(number, court), court
    return None, court


def find_number(words: str) -> re.Match[str] | None:
    words = "".join(words.split())
    dockets = [found.span() for found in _MAY_BE_A_DOCKET.finditer(words)]
    if not dockets:
        return None
    near = words[max(dockets[0][0] - _AROUND_A_DOCKET, 0) : dockets[-1][1] + _AROUND_A_DOCKET]
    return CASE_NUMBER.search(unicodedata.normalize("NFKC", near).replace(" ", ""))


def case_id_of(number: re.Match[str], court: str | None) -> str:
    series = _BRACKETS.sub("", (number["court"] or short_court(court or "")) + number["docket"])
    return f"（{number['year']}）{series}{number['serial']}号"


def printed_number(document: Document, case_id: str) -> str:
    """As the judgment prints it, in full-width brackets: before 2016 a number had 字第, and often leading zeros."""
    for source in (document.case_number or "", document.text[:_HEADING_CHARACTERS], document.file_name):
        if (number := find_number(source)) and number["court"] and case_id_of(number, None) == case_id:
            rest = number.string[number.start("court") : number.end("serial")]
            return f"（{number['year']}）{rest.replace('(', '（').replace(')', '）')}号"
    return case_id


def short_court(court: str) -> str:
    """The name without the province that some documents put before it."""
    return _REGION.sub("", court)


def signed_on(text: str, ruling_start: int) -> date | None:
    """The date under the judges' names, which is written in Chinese numerals."""
    written = _SIGNED.search(text, ruling_start)
    return _signed_day(written[0]) if written else None


@lru_cache(maxsize=4096)  # an archive has thousands of judgments for each day
def _signed_day(written: str) -> date | None:
    found = next(find_dates(clean(written.translate(_ZEROS)).text), None)
    return found.value if found else None
