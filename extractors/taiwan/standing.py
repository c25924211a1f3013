"""The claimants of a suit, and in what right each claims: bereaved, injured, or as an injured person's relative."""

from extractors.taiwan.claimant import Claimant, Harm
from extractors.taiwan.figures import SOLATIUM
from extractors.taiwan.judgment import Judgment
from extractors.taiwan.parties import Party
from extractors.taiwan.relations import find_relations
from extractors.taiwan.scope import RELATIVES_CLAIM, is_about_a_death
from extractors.taiwan.solatium import find_claimants


def read_claimants(judgment: Judgment) -> list[Claimant]:
    about_a_death = is_about_a_death(judgment)
    claimants = find_claimants(judgment, about_a_death=about_a_death)
    claimants = claimants or _without_sums(judgment, "death" if about_a_death else "injury")
    if bereaved := [claimant for claimant in claimants if claimant.harm == "death"]:
        relations = find_relations(judgment, [claimant.party for claimant in bereaved])
        for claimant in bereaved:
            claimant.relation = relations.get(claimant.party)
    if not about_a_death:
        _mark_relatives(judgment, claimants)
    return claimants


def _without_sums(judgment: Judgment, harm: Harm) -> list[Claimant]:
    """A solatium may be claimed within a total, with no sum of its own."""
    if not any(SOLATIUM.search(judgment.tagged, *span) for span in judgment.spans("plaintiff")):
        return []
    return [
        Claimant(party, harm, doubts=["no sum of solatium was found"])
        for party in judgment.plaintiffs
        if party.is_person
    ]


def _mark_relatives(judgment: Judgment, claimants: list[Claimant]) -> None:
    """Those who claim under art. 195(3): the suit invokes it, and they are kin of someone injured, not injured."""
    text = judgment.tagged
    invoked = next(
        (
            match
            for span in judgment.spans("plaintiff", "court", "procedure", "annex")
            if (match := RELATIVES_CLAIM.search(text, *span))
        ),
        None,
    )
    if invoked is None:
        return
