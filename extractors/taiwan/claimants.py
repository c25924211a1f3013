"""The claimants of a suit, and in what right each claims: bereaved, injured, or as an injured person's relative."""

from extractors.taiwan.amounts.choice import find_claimants
from extractors.taiwan.amounts.grants import grant_as_claimed
from extractors.taiwan.amounts.prayer import claim_as_prayed, share_joint_claim
from extractors.taiwan.amounts.solatium import SOLATIUM
from extractors.taiwan.document.claimant import Claimant, Harm
from extractors.taiwan.document.harm import INHERITED, RELATIVES_CLAIM, injured_plaintiffs, is_about_a_death
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import MOST_PARTIES, PLAINTIFF, Party
from extractors.taiwan.document.relations import IS_RELATIVE, VICTIM_IS, VICTIM_NAMED, find_relations
from extractors.text.rules import Rule

KIN_OF_A_PLAINTIFF = Rule(
    "a plaintiff's kin", rf"[為係](?:原告)?{PLAINTIFF}之(?:配偶|子女|父母)", ["均為原告🄰__之子女"]
)
_SAID_OF_ALL = (IS_RELATIVE.name, VICTIM_IS.name, VICTIM_NAMED.name)


def read_claimants(judgment: Judgment) -> list[Claimant]:
    about_a_death = is_about_a_death(judgment)
    claimants = find_claimants(judgment, about_a_death=about_a_death)
    claimants = claimants or _without_sums(judgment, "death" if about_a_death else "injury")
    if bereaved := [claimant for claimant in claimants if claimant.harm == "death"]:
        _relate_to_the_dead(judgment, bereaved)
    if others := [claimant for claimant in claimants if claimant.harm == "injury"]:
        _mark_relatives(judgment, others)
        _doubt_heirs(judgment, others)
    is_blank = not any(claimant.claimed or claimant.awarded for claimant in claimants)
    claim_as_prayed(judgment, claimants)
    if is_blank and not judgment.is_complaint:
        grant_as_claimed(judgment, claimants)
    if sum(entry.capacity == "plaintiff" for entry in judgment.caption) > MOST_PARTIES:
        for claimant in claimants:
            claimant.doubts.append(f"only the first {MOST_PARTIES} plaintiffs were read")
    claimants = [claimant for claimant in claimants if not _is_bystander(judgment, claimant)]
    share_joint_claim(judgment, claimants)
    return claimants


def _without_sums(judgment: Judgment, harm: Harm) -> list[Claimant]:
    """A solatium may be claimed within a total, with no sum of its own."""
    if not any(SOLATIUM.search(judgment.modern, *span) for span in judgment.spans("plaintiff")):
        return []
    return [Claimant(party, harm, doubts=["no sum of solatium was found"]) for party in judgment.human_plaintiffs]


def _relate_to_the_dead(judgment: Judgment, bereaved: list[Claimant]) -> None:
    named = [claimant.party for claimant in bereaved if not claimant.is_presumed]
    relations = find_relations(judgment, named or [claimant.party for claimant in bereaved])
    if len(relations) < len(bereaved) and {found.value for found in relations.values()} in ({"child"}, {"parent"}):
        # `原告均為被害人之子女` holds those too whose claim is given only by a bare 原告.
        of_all = find_relations(judgment, [claimant.party for claimant in bereaved])
        relations = {party: found for party, found in of_all.items() if found.rule in _SAID_OF_ALL} | relations
    for claimant in bereaved:
        claimant.relation = relations.get(claimant.party)
    close_kin = {party for party, relation in relations.items() if relation.value != "other"}
    if close_kin - {claimant.party for claimant in bereaved}:
        for claimant in bereaved:
            claimant.doubts.append("a close relative among the plaintiffs has no sum")


def _mark_relatives(judgment: Judgment, claimants: list[Claimant]) -> None:
    """Those who claim under art. 195(3): the suit invokes it, and they were not hurt themselves."""
    spans = judgment.spans("plaintiff", "court", "procedure", "annex")
    invoked = next((match for span in spans if (match := RELATIVES_CLAIM.search(judgment.modern, *span))), None)
    if invoked is None:
        return
    injured = injured_plaintiffs(judgment) or _plaintiff_with_kin(judgment)
    unhurt = [claimant for claimant in claimants if claimant.party not in injured]
    relations = find_relations(judgment, [claimant.party for claimant in unhurt], injured)
    for claimant in unhurt:
        claimant.relation = relations.get(claimant.party)
        if claimant.relation or (injured and _invokes_kinship(judgment, claimant)):
            claimant.relative_claim = RELATIVES_CLAIM.finding(True, invoked)


def _plaintiff_with_kin(judgment: Judgment) -> frozenset[Party]:
    """Where nobody is said to be hurt: the plaintiff whose spouse or children the others are."""
    match = KIN_OF_A_PLAINTIFF.search(judgment.modern)
    return frozenset(judgment.named_in(match[0]) if match else ())


def _doubt_heirs(judgment: Judgment, claimants: list[Claimant]) -> None:
    """Heirs may carry on an injured person's suit. The sum is then not theirs each, nor are their circumstances."""
    if judgment.speaks_of_death and INHERITED.search(judgment.modern):
        injured = injured_plaintiffs(judgment)
        for claimant in claimants:
            if not claimant.relative_claim and claimant.party not in injured:
                claimant.doubts.append("the claim may be inherited")


def _invokes_kinship(judgment: Judgment, claimant: Claimant) -> bool:
    sums = (found for found in (claimant.claimed, claimant.awarded) if found)
    return any(RELATIVES_CLAIM.search(judgment.modern, max(found.start - 200, 0), found.end) for found in sums)


def _is_bystander(judgment: Judgment, claimant: Claimant) -> bool:
    """A co-plaintiff who paid for the funeral or owned the car, whom a bare 原告 does not make a claimant."""
    if not claimant.is_presumed:
        return False
    if claimant.harm == "injury" and not claimant.relative_claim:
        return claimant.party not in injured_plaintiffs(judgment)
    return claimant.relation is None or claimant.relation.value == "other"
