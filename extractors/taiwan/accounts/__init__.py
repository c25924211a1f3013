"""Each plaintiff's account, from the prayer to the order.

    figures → candidates, scored by `weights.json` → the cheapest choice that adds up → rows

`pleading` reads what the parties ask and state, and never sees what `ruling` reads.
"""
