"""The loans of a case as its parties tell them, read from the masked claims and utterances."""
