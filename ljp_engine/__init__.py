"""Tables in, predictions out: the damages models, MSJudge and their registry."""
