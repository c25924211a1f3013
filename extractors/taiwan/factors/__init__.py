"""What a document says of the people, the accident, the injuries and the other heads of damage."""
