"""The compulsory motor insurance that each plaintiff has received."""

import re

from extractors.taiwan.factors.costs import SUM_BEFORE, shares
from extractors.taiwan.factors.statements import Statement, Statements
from extractors.taiwan.factors.subjects import DEATH, Subjects
from extractors.text.numerals import NUMBER, parse_int
from extractors.text.rules import Finding, Rule

INSURANCE = Rule(
    "insurance",
    r"強制(?:汽機?車)?(?:第三人)?(?:責任)?保?險(?:法(?:第\d{1,2}條)?之?規定[，]?(?=[^，；。]{0,16}[領取])|(?![法費]))|特別補償(?:基金|金)",
    ["強制汽車責任保險", "強制險", "強制汽車責任保險法之規定領取"],
    ["強制汽車責任保險法第32條定有明文"],
)
PAYOUT = Rule(
    "insurance.payout",
    rf"(?:（下[同稱][^（）]{{0,10}}）|[^，；。\d（＋＝=－×]){{0,26}}?(?P<number>{NUMBER})(?:元|(?<=萬))",
    ["理賠金各100萬元"],
)
RECEIVED = Rule("insurance.received", "[領獲取]|受有|扣除|扣抵|[已業]經?(?:給付|理賠|賠付)|理賠", ["已受領"])
NOT_RECEIVED = Rule(
    "insurance.not_received",
    "[未無]曾?(?:[請受申]?領|申請)|標準|上限|可[請申]|得[請申]領|如有|若|[每一]日|後|尚得|得請求",
    ["尚未請領"],
)
_BEFORE_DEATH = re.compile(f"生前|{DEATH}前")
_TOGETHER = re.compile("共|合計")
_EACH = re.compile("各|每人|分別")


def read_insurance(subjects: Subjects) -> Statements:
    text = subjects.text
    for match in subjects.find(INSURANCE):
        start = max(subjects.judgment.sentence_at(match.start())[0], match.start() - 80)
        clause = max(start, text.rfind("，", start, match.start()) + 1)
        written = SUM_BEFORE.search(text, clause, match.start()) or PAYOUT.match(text, match.end())
        if not written or not (value := parse_int(written["number"])):
            continue
        end = max(written.end(), match.end())
        if not RECEIVED.search(text, clause, end) or NOT_RECEIVED.search(text, max(clause, match.start() - 6), end):
            continue
        if subjects.at(match.start()).role == "victim" and _BEFORE_DEATH.search(text, clause, match.start()):
            continue
        finding = Finding(value, min(match.start(), written.start()), end, INSURANCE.name)
        mentions = [m for m in subjects.judgment.mentions(start, written.end()) if m.role == "plaintiff"]
        plaintiffs = mentions[-1].parties if mentions else subjects.plaintiffs_at(match.start())
        each = _EACH.search(text, clause, end) is not None and not _TOGETHER.search(text, match.end(), end)
        for party, share in shares(text, plaintiffs, finding, each=each):
            yield party, Statement("insurance_received_twd", share, by_court=subjects.by_court(match.start()))
