"""Whether a person has paid work, from a passage about that person."""

from collections.abc import Iterator

from extractors.taiwan.factors.income import read_income
from extractors.taiwan.factors.statements import Statement, clause_start, stated
from extractors.taiwan.factors.tense import Tense, Timeline
from extractors.text.rules import Rule

_IDLE = "家管|家庭主[婦夫]|主婦|學生|無|待業|退休"
_AS = rf"(?![為是係]?(?:全職)?(?:{_IDLE}))(?=[^，；。、])"
_CUSTODY = ("在監", "服刑", "入監執行", "羈押中")
_IN_CUSTODY = 2 * Tense.NOW + 2
_ITEM_END = "(?=[，；。、（等]|$)"
_TRADES = (
    "司機 駕駛 工程師 作業員 技術員 業務員 公務員 職員 店員 站員 員工 人員 會計 教師 老師 護理師 "
    "護士 醫師 廚師 師傅 保全 警察 軍人 工人 技工 粗工 鐵工 木工 水電工 學徒 助理 經理 主管 主任 "
    "店長 負責人 保母 服務生 外送員 隊員 管理師 設計師 研究員 服務員 上班族 農民 漁民 攤販 移工 "
    "服務業 餐飲業 製造業 科技業 電子業 營造業 運輸業 自由業 園藝業 醫療業 金融業 建築業 保險業 顧問 "
    "業務"
)

JOB = Rule(
    "work.job",
    rf"從事(?![發故]|就業服務){_AS}|擔任(?!要保|保證){_AS}|職業[為是係乃：]{_AS}|現[職任]{_AS}|工作[為是係]{_AS}"
    r"|任職|受[僱雇]|經營|自營|開設|創業|務農|業[農商工](?![作程])|從商|擺攤|打[零臨]?工|臨時工|兼職|上班(?![途時])"
    r"|為業(?<!行為業)(?![經已據])|為生(?![活計])|維生|有(?<![沒未]有)(?:正職|正常|正當|固定|穩定|在)之?工作"
    rf"|在(?<!存在)[^，；。、]{{1,14}}(?<![無有外法能])(?:工作|服務){_ITEM_END}|於[^，；。、]{{1,14}}(?<![無有外法能])工作{_ITEM_END}|在國外工作",
    ["從事餐飲業", "在工廠上班", "務農", "目前於建設公司工作，"],
    ["從事家管", "現職為家庭主婦", "職業學校畢業", "從事發之日起"],
)
TRADE = Rule(
    "work.trade",
    rf"(?:{'|'.join(_TRADES.split())})(?=[，；。、（]|等[情語]|$)",
    ["為工程師，", "、服務業、"],
    ["工程師證照"],
)
NAMES_TRADE = Rule(
    "work.names_trade",
    r"(?:[，、](?:(?![之的與由向對])[^，、]){0,8}|[為係是][^，、之的]{0,10})$",
    ["現為網頁", "，國小"],
)
NO_JOB = Rule(
    "work.no_job",
    r"無(?:職?業|工作(?!能力))|沒有?(?:在外)?(?:工作|上班)|未有?(?:工作|就業)|待業|失業|家管|家庭主[婦夫]|離職(?![申證前])"
    r"|退[休伍役](?![金年前後時俸之當日]|為止)|在監(?![視理])|服刑(?!前)|入監執行(?!前)|羈押中",
    ["目前無業", "已退休"],
    ["退休金", "退休年齡", "在監視畫面中"],
)
STUDIES = Rule(
    "work.studies",
    r"學生(?!證)|在學(?!校)|就學|就讀(?![^，；。]{0,12}(?:在職|夜|子女|孩))",
    ["就讀國中", "現為大學生"],
    ["就讀碩士在職專班"],
)


def read_work(text: str, start: int, end: int) -> Iterator[Statement]:
    """`employed` and `monthly_income_twd`.

    The present beats the time of the accident, and paid work beats 退休 or 無業 at the same time. Any pay beats study,
    and custody beats all.
    """
    timeline = Timeline(text, start, end)
    for match in STUDIES.finditer(text, start, end):
        if not timeline.is_supposed(*match.span()):
            yield stated("employed", False, STUDIES, match, -1, weak=True)
    retired_at = -1
    for match in NO_JOB.finditer(text, start, end):
        if not timeline.is_supposed(*match.span()):
            retired_at = match.start() if match[0].startswith("退") else retired_at
            rank = _IN_CUSTODY if match[0] in _CUSTODY else 2 * max(timeline.at(match.start()), Tense.AT_ACCIDENT)
            yield stated("employed", False, NO_JOB, match, rank)
    trades = [
        match
        for match in TRADE.finditer(text, start, end)
        if NAMES_TRADE.search(text, max(start, clause_start(text, start, match.start()) - 1), match.start())
    ]
    for rule, jobs in ((JOB, JOB.finditer(text, start, end)), (TRADE, trades)):
        for match in jobs:
            tense = timeline.at(match.start())
            if tense >= Tense.AT_ACCIDENT and match.start() > retired_at and not timeline.is_supposed(*match.span()):
                yield stated("employed", True, rule, match, 2 * tense + 1)
    yield from read_income(text, start, end, timeline)
