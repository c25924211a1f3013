from flows.desk.lookup.citations import ambiguous, documents_cited, is_citation

__all__ = ["ambiguous", "documents_cited", "is_citation"]
