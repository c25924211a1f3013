"""Taiwanese road-accident judgments and complaints, read into solatium factors."""
