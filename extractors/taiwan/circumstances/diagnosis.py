from extractors.taiwan.factors.diagnosis import read_diagnosis

__all__ = ["read_diagnosis"]
