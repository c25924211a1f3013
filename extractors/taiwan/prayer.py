"""The claim of a plaintiff who asks for nothing but a solatium, and gives its sum only in the prayer (聲明)."""

from extractors.taiwan.claimant import Claimant
from extractors.taiwan.figures import SOLATIUM
from extractors.taiwan.judgment import Judgment
from extractors.taiwan.owners import with_owners
from extractors.taiwan.parties import Party
from extractors.taiwan.sums import lists_of_sums
from extractors.text.rules import Finding, Rule

PRAYER = Rule(
    "prayer",
    r"被告[^，。；]{0,20}?應(?:連帶)?(?:給付|賠償)[^。；]{1,200}?(?=及均?自|[。；])",
    ["被告應給付原告5萬元，及自"],
)
OTHER_LOSS = Rule("another loss", r"(?<!訴訟)費|損失|薪|勞動|扶養|車損|維修|附表", ["醫療費用"], ["訴訟費用"])
NET_OF_SOMETHING = Rule("net of something", r"扣除|強制|過失(?:比例|相抵|責任)|與有過失", ["扣除強制險"])


def claim_as_prayed(judgment: Judgment, claimants: list[Claimant]) -> None:
    """A relative under art. 195(3) has no other head of damage; anyone else has none if the pleading names none."""
    lacking = [claimant for claimant in claimants if claimant.claimed is None]
    pleading = next((section for section in judgment.sections if section.voice == "plaintiff"), None)
    if not lacking or pleading is None:
        return
    text, span = judgment.tagged, (pleading.start, pleading.end)
    if NET_OF_SOMETHING.search(text, *span) or not SOLATIUM.search(text, *span):
        return
    prayed = _prayed(judgment, *span)
    for claimant in lacking:
        if claimant.relative_claim or not OTHER_LOSS.search(text, *span):
            claimant.claimed = prayed.get(claimant.party)


def _prayed(judgment: Judgment, start: int, end: int) -> dict[Party, Finding[int]]:
    text = judgment.tagged
    figures = [figure for match in PRAYER.finditer(text, start, end) for figure in lists_of_sums(text, match.span())]
    prayed: dict[Party, Finding[int]] = {}
    for figure, owners in with_owners(judgment, figures):
        is_each = len(owners.parties) == 1 or "各" in text[figure.lead_start : figure.start]
        if owners.basis == "named" and is_each and len(figure.values) == 1 and figure.values[0]:
            for party in owners.parties:
                prayed.setdefault(party, Finding(figure.values[0], figure.lead_start, figure.end, PRAYER.name))
    return prayed
