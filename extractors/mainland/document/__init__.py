"""The parts of a document: its docket, sections, people and turns of speech."""
