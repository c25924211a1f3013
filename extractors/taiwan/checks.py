"""Checks on what was read, by the law's own arithmetic. One that fails flags the row for review."""

from extractors.taiwan.claimant import Claimant


def check(claimant: Claimant) -> None:
    claimed, awarded = claimant.claimed, claimant.awarded
    if claimed and awarded and awarded.value > claimed.value:
        claimant.doubts.append("the award is above the claim")
