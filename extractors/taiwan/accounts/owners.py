"""Whose sum each figure seems to be, where there are several plaintiffs. The arithmetic has the last word."""

from extractors.taiwan.accounts.figures import Figure
from extractors.taiwan.accounts.grids import IN_A_GRID
from extractors.taiwan.document.judgment import Judgment, Mention
from extractors.taiwan.document.parties import PLAINTIFF, Party
from extractors.text.rules import Rule

EACH = Rule("accounts.each", "各(?![種項節情該])|每人|每位|均|皆|分別", ["各請求", "每人"], ["各項"])
OWN_PART = Rule("accounts.own_part", "[^，。；]{0,10}?(?:部分|部份|方面|：)", ["請求部分", "："])
NAMED_AFTER = Rule("accounts.named_after", f"[予（](?:原告)?{PLAINTIFF}", ["予原告🄰__", "（🄱__）"])


def find_owners(judgment: Judgment, figures: list[Figure]) -> None:
    """Set each figure's `owners`, and `owned_by` to how they are known. These words are features of the scores.

    named: in the words that lead up to it. sentence, before: earlier in its sentence, or in one above. part: under a
    plaintiff's heading. bare: a bare 原告. nobody: no sign. Each of these is followed by ` each` where the sum is
    for each owner. list, order: by its place in a list of sums, beside a list of names or in the caption's order.
    """
    text, everyone = judgment.tagged, tuple(judgment.plaintiffs)
    latest: Mention | None = None
    group: tuple[Party, ...] = ()
    part: tuple[Party, ...] = ()
    position, section = 0, None
    for figure in figures:
        if figure.section != section:
            position, section, latest, part = judgment.section_at(figure.start).start, figure.section, None, ()
        lead = figure.lead_start
        mentions = [m for m in judgment.mentions(position, figure.start) if m.role == "plaintiff"]
        position = figure.end
        if figure is not figure.listed[0]:
            continue
        is_each = EACH.search(text, max(lead, figure.start - 30), figure.start) is not None
        for mention in mentions:
            if mention.named:
                latest = mention
                group = mention.parties if len(mention.parties) > 1 else group
                part = mention.parties if OWN_PART.match(text, mention.end) else part
        last = mentions[-1] if mentions else None
        if IN_A_GRID in figure.marks and latest:
            owners, basis = latest.parties, "named"
        elif after := NAMED_AFTER.match(text, figure.listed[-1].end):
            owners, basis = judgment.named_in(after[0]), "named"
        elif last and not last.named and last.start >= lead and (is_each or not latest or latest.start < lead):
            owners, basis = everyone, "bare"
            if text.startswith("其", last.start) and latest:
                owners, basis = tuple(p for p in everyone if p not in latest.parties) or everyone, "named"
            elif latest and not is_each and len(part) == 1 and text[last.end - 1] == "告":  # not 原告等
                owners, basis = part, "part"
        elif latest:
            in_sentence = text.find("。", latest.end, figure.start) < 0
            owners, basis = latest.parties, "named" if latest.start >= lead else "sentence" if in_sentence else "before"
            if basis == "before" and latest.start < figure.item and latest.parties != part:
                owners, basis = (part, "part") if part else (everyone, "nobody")
        else:
            owners, basis = everyone, "nobody"
        size = len(figure.listed)
        in_order = next((parties for parties in (owners, group, everyone) if len(parties) == size > 1), None)
        if in_order and (in_order is owners or is_each or basis != "named"):
            basis = "list" if in_order is owners and basis != "nobody" else "order"
            for member, owner in zip(figure.listed, in_order, strict=True):
                member.owners, member.owned_by = (owner,), basis
        else:
            for member in figure.listed:
                member.owners, member.owned_by = owners, f"{basis} each" if is_each else basis
