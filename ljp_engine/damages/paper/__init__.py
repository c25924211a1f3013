"""The method of the damages paper, step by step, beside its published figures."""
