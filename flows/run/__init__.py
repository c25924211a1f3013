"""The stages of a run, which `stages` puts in order: load, extract, score, publish."""
