"""Whom each part of a sentence is about.

Chinese drops the subject once it is given, so a subject holds until the next one. The hard part is the names that
are not subjects: in 原告於被害人死亡時為62歲 the age is the plaintiff's.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from extractors.taiwan.document.claimant import Claimant, Relation
from extractors.taiwan.document.judgment import Judgment, Mention
from extractors.taiwan.document.names import SURNAMES
from extractors.taiwan.document.parties import PLAINTIFF, Party, Role
from extractors.taiwan.document.sections import Voice
from extractors.text.rules import Rule

DEATH = "(?:死亡|過世|去世|逝世|身故|身亡|往生|離世|亡故)"
KIN = "(?:[父母]親?|配偶|[夫妻]|(?:未成年|[長次三么獨]生?)?(?:子女?|女兒?|兒子)|胞?[兄弟姊姐妹]|家[人屬])"

OBJECT = Rule(
    "subject.object",
    r"(?:(?<![認因以])為|係|(?<![於但])是|乃|(?<![至由關])於|與|對|向|受|除|遭|即|[下簡]稱|同|失去|[扶撫]養|照[顧護]|請求|依賴|仰賴|因)$",
    ["原告為", "原告於"],
    ["本院認為", "至於"],
)
RELATIVE_OF = Rule("subject.relative_of", rf"(?:（[^（）]{{0,20}}）)?[之的]{KIN}", ["之母親"], ["之學歷"])
COMPANY = Rule("subject.company", r"(?![為係在於任受原經自現之])[^，；。、]{0,4}公司", ["大同公司"])
DATES_AN_EVENT = Rule(
    "subject.dates_an_event", r"(?:[於在至自迄][^，；。]{0,22}|生[）]?，)$", ["於111年6月8日", "50年生，"]
)
AT_DEATH = Rule("subject.at_death", rf"[^，；。]{{0,20}}?{DEATH}之?當?[時日際後]", ["死亡時", "於同日過世後"])
STRANGER = Rule(
    "subject.stranger",
    rf"兩造|雙方|證人|訴外人(?![🄐-🅩])|；[又另而]?(?![高國])[{SURNAMES}][^，；。、]{{1,2}}(?:為|係|自陳|[高國][中職小]|大學)",
    ["訴外人王小明", "；王小明為高中畢業"],
)
PRONOUN = Rule("subject.pronoun", "伊|渠等", ["伊已退休"])
COUNTERCLAIM = Rule("subject.counterclaim", "反訴(?:部分|方面|原告(?:起訴)?主張)", ["反訴部分"])
NAMED_PLAINTIFFS = Rule(
    "subject.named_plaintiffs",
    rf"[🄰-🅉]_*+(?:[、及與和暨]?(?:原告)?{PLAINTIFF}){{0,25}}+(?P<kin>[之的]{KIN})?",
    ["🄰__、原告🄱__"],
)
DRIVES = Rule("subject.drives", "駕駛(?!執照|人|資格)|騎乘|駕車|騎車|停放", ["駕駛車牌號碼"], ["未領有駕駛執照"])
ANSWERS_FOR_ANOTHER = Rule(
    "subject.answers_for_another", "法定代理人|繼承人|父母|雙親|[之其]子即", ["為肇事者之法定代理人"]
)
_EVERYONE = re.compile("[^，；。]{0,8}?[均皆各都]")
_SIDES: dict[Voice, Role] = {"plaintiff": "plaintiff", "defendant": "defendant"}
_FACTUAL: tuple[Voice, ...] = ("procedure", "plaintiff", "defendant", "agreed", "court")
_LOOKBACK = 24
_PRONOUN_REACH = 120
_LONGEST_NAMING = 250


class SubjectSpan(NamedTuple):
    """A part of a sentence, and whom it is about."""

    start: int
    end: int
    role: Role | None
    """None where it is about a stranger, or nobody."""
    parties: tuple[Party, ...]
    """Empty where the role is known but not who in it."""


class Subjects:
    """What a reader is given: a document, a table's claimants, and whom each sentence is about, found on demand."""

    def __init__(self, judgment: Judgment, claimants: Sequence[Claimant]) -> None:
        self.judgment = judgment
        self.text = judgment.tagged
        self.claims = claimants
        self.claimants = tuple(claim.party for claim in claimants)
        self.injured = [claim.party for claim in claimants if claim.harm == "injury" and not claim.relative_claim]
        self._latest: list[SubjectSpan] = []
        self._sentences: dict[int, list[SubjectSpan]] = {}

    @cached_property
    def driver(self) -> Party | None:
        """The first defendant in the caption who is said to drive. None if only the driver's kin are sued."""
        people = [party for party in self.judgment.defendants if party.is_person]
        if len(people) < 2:
            return people[0] if people else None
        account: Voice = "plaintiff" if self.judgment.first_section("plaintiff") else "court"
        driving: set[Party] = set()
        for match in self.find(DRIVES, account):
            subject = self.at(match.start())
            if not ANSWERS_FOR_ANOTHER.search(self.text, subject.start, match.start()):
                driving.update(subject.parties)
        fallback = None if any(self.find(ANSWERS_FOR_ANOTHER, account)) else people[0]
        return next((party for party in people if party in driving), fallback)

    def related_as(self, relation: Relation) -> list[Party]:
        return [claim.party for claim in self.claims if claim.relation and claim.relation.value == relation]

    def find(self, rule: Rule, *voices: Voice) -> Iterator[re.Match[str]]:
        """A rule's matches in these sections, by default all that tell the facts, but never in quoted law."""
        for voice, start, end in self._prose:
            if voice in (voices or _FACTUAL):
                yield from rule.finditer(self.text, start, end)

    @cached_property
    def _prose(self) -> list[tuple[Voice, int, int]]:
        """The sections that may tell facts, cut where they quote the law."""
        spans: list[tuple[Voice, int, int]] = []
        for passage in self.judgment.passages:
            if passage.voice in ("caption", "ruling", "law", "closing"):
                continue
            voice = self.judgment.section_at(passage.start).voice
            continues = spans and spans[-1][0] == voice and spans[-1][2] == passage.start
            spans.append((voice, spans.pop()[1] if continues else passage.start, passage.end))
        return spans

    def sentences(self, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
        """The sentences at these ascending offsets, once each."""
        end = 0
        for offset in offsets:
            if offset >= end:
                start, stop = self.judgment.sentence_at(offset)
                yield max(start, end), stop
                end = stop

    def by_court(self, offset: int) -> bool:
        return self.judgment.voice_at(offset) in ("court", "agreed")

    def at(self, offset: int) -> SubjectSpan:
        if not (self._latest and self._latest[0].start <= offset < self._latest[-1].end):
            self._latest = self._sentence(offset)
        return self._latest[max(bisect_right(self._latest, offset, key=lambda span: span.start) - 1, 0)]

    def plaintiffs_at(self, offset: int) -> tuple[Party, ...]:
        """Whose claim is being set out here: the plaintiffs last named in this section, however far back."""
        if len(self.judgment.plaintiffs) == 1:
            return self.claimants
        index = bisect_right(self._plaintiff_name_offsets, offset)
        if not index or (start := self._plaintiff_name_offsets[index - 1]) < self.judgment.section_at(offset).start:
            return ()
        return next(self.judgment.mentions(start, start + _LONGEST_NAMING)).parties

    def patient_at(self, offset: int) -> Party | None:
        """The one plaintiff whose treatment this is. In a counterclaim or a set-off it is the defendant's."""
        plaintiffs = self.plaintiffs_at(offset)
        in_own_case = self.judgment.section_at(offset).voice == "plaintiff"
        if len(plaintiffs) != 1 or not (in_own_case or offset < self._counterclaim):
            return None
        return plaintiffs[0] if in_own_case or self.at(offset).role != "defendant" else None

    @cached_property
    def _counterclaim(self) -> int:
        """Where the court turns to a counterclaim, or the end of the text."""
        start = next((start for start, _ in self.judgment.section_spans("court")), len(self.text))
        heading = COUNTERCLAIM.search(self.text, start)
        return heading.start() if heading else len(self.text)

    @cached_property
    def _plaintiff_name_offsets(self) -> list[int]:
        return [match.start() for match in NAMED_PLAINTIFFS.finditer(self.text) if not match["kin"]]

    def _sentence(self, offset: int, *, inherits: bool = True) -> list[SubjectSpan]:
        start, end = self.judgment.sentence_at(offset)
        if start in self._sentences:
            return self._sentences[start]
        strangers = (SubjectSpan(match.start(), end, None, ()) for match in STRANGER.finditer(self.text, start, end))
        turns = sorted(
            [*self._mentioned(start, end), *strangers, *self._pronouns(start, end)], key=lambda turn: turn.start
        )
        opening = SubjectSpan(start, start, None, ())
        carries_on = self.text.startswith(("其", "又其", "且"), start)
        if inherits and carries_on and start > self.judgment.section_at(offset).start:
            opening = self._sentence(start - 1, inherits=False)[-1]._replace(start=start)
        turns.insert(0, opening)
        ends = [turn.start for turn in turns[1:]] + [end]
        spans = [turn._replace(end=stop) for turn, stop in zip(turns, ends, strict=True)]
        if inherits:
            self._sentences[start] = spans
        return spans

    def _mentioned(self, start: int, end: int) -> Iterator[SubjectSpan]:
        text = self.text
        for mention in self.judgment.mentions(start, end):
            before = max(start, mention.start - _LOOKBACK)
            if OBJECT.search(text, max(start, mention.start - 3), mention.start):
                continue
            if RELATIVE_OF.match(text, mention.end) or (not mention.named and COMPANY.match(text, mention.end)):
                yield SubjectSpan(mention.start, end, None, ())
            elif not (
                mention.role == "victim"
                and AT_DEATH.match(text, mention.end, end)
                and DATES_AN_EVENT.search(text, before, mention.start)
            ):
                yield SubjectSpan(mention.start, end, mention.role, self._who(mention))

    def _who(self, mention: Mention) -> tuple[Party, ...]:
        """A bare 原告 or 被告 is the only one who fits, or all of them if the clause says so."""
        if mention.named:
            return mention.parties
        fitting = self.claimants if mention.role == "plaintiff" else tuple(p for p in mention.parties if p.is_person)
        if self.text.startswith("其", mention.start):  # 其餘原告
            return ()
        return fitting if len(fitting) == 1 or _EVERYONE.match(self.text, mention.end) else ()

    def _pronouns(self, start: int, end: int) -> Iterator[SubjectSpan]:
        """伊 is whoever's section it is, and 渠等 the plaintiffs named just before."""
        for match in PRONOUN.finditer(self.text, start, end):
            if match[0] == "伊":
                section = self.judgment.section_at(start)
                speaker = next(self.judgment.mentions(section.start, section.start + _LOOKBACK), None)
                role = _SIDES.get(section.voice)
                parties = self._who(speaker) if speaker and speaker.role == role else ()
                yield SubjectSpan(match.start(), end, role, parties)
                continue
            before = self.judgment.mentions(max(start, match.start() - _PRONOUN_REACH), match.start())
            if named := [party for m in before if m.role == "plaintiff" and m.named for party in m.parties]:
                yield SubjectSpan(match.start(), end, "plaintiff", tuple(dict.fromkeys(named)))
