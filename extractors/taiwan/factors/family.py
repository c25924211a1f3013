"""How close each bereaved plaintiff was to the victim, and the victim's health before the accident."""

from extractors.taiwan.document.parties import VICTIM
from extractors.taiwan.factors.ages import accident_date, years_until
from extractors.taiwan.factors.statements import Statement, Statements, stated
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.dates import YEAR, parse_year
from extractors.text.numerals import parse_int
from extractors.text.rules import Finding, Rule

ONLY_CHILD = Rule(
    "family.only_child",
    r"獨生?子(?!女?[^，。]{0,3}男丁)|獨生?女|唯一[之的]?(?:子女|孩子|小孩)|僅育?有[^，。；]{0,8}[一1]名?(?:子女|孩子|[子女])(?=[，。；])",
    ["為原告之獨子", "獨生女", "唯一之子女"],
    ["唯一繼承人", "唯一男丁"],
)
MARRIED_FOR = Rule(
    "family.married_for",
    r"(?:結[婚褵縭]|婚齡|婚姻關係)(?:迄今|至今|[已近逾約達長有滿將]|超過){0,4}(?P<years>\d{1,2}|[一二三四五六七八九十]{1,3})[餘多]?[年載]",
    ["結縭逾50年", "結婚三十餘載"],
    ["結縭數十年", "結婚多年"],
)
MARRIED_IN = Rule(
    "family.married_in",
    rf"(?P<year>{YEAR})年(?:(?P<month>\d{{1,2}})月)?(?:\d{{1,2}}日)?間?[^，。；\d]{{0,12}}結婚$",
    ["於73年4月6日結婚"],
)
WEDDING = Rule("family.wedding", "結婚", ["結婚"])
LIVED_TOGETHER = Rule(
    "family.lived_together",
    r"同住|同居|共同生活|共同居住|一起生活|相依為命",
    ["與被害人同住", "相依為命"],
)
WITH_VICTIM = Rule(
    "family.with_victim",
    rf"(?P<no>未曾?|非|沒有)?[與和同跟為]?(?:被害人|死者|訴外人)?(?:{VICTIM}|被害人|死者)(?:[之長期均並生前]|(?P<not>未)){{0,4}}$",
    ["未與🄐__", "與被害人"],
)
WITH_PLAINTIFF = Rule(
    "family.with_plaintiff", r"(?P<no>未曾?|沒有)?[與和](?:原告|其|伊|[🄰-🅉])[^，。；]{0,10}$", ["與原告"]
)
POOR_HEALTH = Rule(
    "family.poor_health",
    r"(?:生前|前(?<=[故禍發]前)|本身|原本|原即|本即)[即已就原本曾，]{0,3}(?:[罹患]患?有?|中風|洗腎|失智|行動不便)",
    ["生前即患有糖尿病"],
)
DISABLED = Rule("family.disabled", r"宿疾|痼疾|領有[^，。；]{0,6}(?:身心障礙|殘障|重大傷病)", ["領有身心障礙手冊"])
_NEARBY = 40
_WISHED = ("無法", "不能", "不再", "本可", "本得", "原可")


def read_poor_health(subjects: Subjects) -> Statements:
    for rule in (POOR_HEALTH, DISABLED):
        for match in subjects.find(rule):
            subject = subjects.at(match.start())
            if subject.role == "victim" and match.start() - subject.start < _NEARBY:
                yield None, stated("victim_poor_health", True, rule, match)


def read_only_children(subjects: Subjects) -> Statements:
    """Who the only child is follows from who sues, unless both parents and children do."""
    parents, children = subjects.related_as("parent"), subjects.related_as("child")
    for match in subjects.find(ONLY_CHILD):
        subject = subjects.at(match.start())
        if subject.role == "defendant" or subjects.text.endswith(("非", "不是"), 0, match.start()):
            continue
        if len(children) == 1 and (not parents or subject.parties == tuple(children)):
            yield children[0], stated("plaintiff_only_child", True, ONLY_CHILD, match)
        elif subject.role == "victim" or not children:
            yield from ((parent, stated("victim_only_child", True, ONLY_CHILD, match)) for parent in parents)


def read_marriage(subjects: Subjects) -> Statements:
    """A wedding's date beats a stated length, which is rounded."""
    if len(spouses := subjects.related_as("spouse")) != 1:
        return
    for match in subjects.find(MARRIED_FOR):
        if (years := parse_int(match["years"])) is not None:
            finding = MARRIED_FOR.finding(years, match)
            yield spouses[0], Statement("marriage_years", finding, by_court=subjects.by_court(match.start()))
    weddings = list(subjects.find(WEDDING))
    if not weddings or not (accident := accident_date(subjects)):
        return
    for wedding in weddings:
        dated = MARRIED_IN.search(subjects.text, max(wedding.start() - 30, 0), wedding.end())
        if dated and (year := parse_year(dated["year"])) and subjects.at(dated.start()).role != "defendant":
            finding = MARRIED_IN.finding(years_until(accident, year, dated["month"]), dated)
            if finding.value >= 0:
                yield spouses[0], Statement("marriage_years", finding, 1, by_court=subjects.by_court(dated.start()))


def read_lived_together(subjects: Subjects) -> Statements:
    text = subjects.text
    for match in subjects.find(LIVED_TOGETHER):
        before = max(match.start() - 24, 0)
        subject = subjects.at(match.start())
        if any(word in text[before : match.start()] for word in _WISHED):
            continue
        if subject.role == "plaintiff" and (link := WITH_VICTIM.search(text, before, match.start())):
            parties, denied = subject.parties or subjects.claimants, link["no"] or link["not"]
        elif subject.role == "victim" and (link := WITH_PLAINTIFF.search(text, before, match.start())):
            parties, denied = subjects.judgment.named_in(link[0]) or subjects.claimants, link["no"]
        else:
            continue
        finding = Finding(not denied, link.start(), match.end(), LIVED_TOGETHER.name)
        by_court = subjects.by_court(match.start())
        yield from ((party, Statement("lived_with_victim", finding, by_court=by_court)) for party in parties)
