"""Finding documents and precedents in what is published."""
