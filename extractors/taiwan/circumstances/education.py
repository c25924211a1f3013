from extractors.taiwan.factors.education import read_education

__all__ = ["read_education"]
