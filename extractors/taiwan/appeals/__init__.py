"""Judgments on appeal: which judgment is appealed, with what result, and the solatium that is fixed anew."""
