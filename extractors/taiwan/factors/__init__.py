"""The readers of factors: the people, the accident, the injuries and the proceedings."""
