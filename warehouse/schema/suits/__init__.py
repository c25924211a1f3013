"""A module for each family of suits. The catalog finds every `SuitTables` that one of them declares."""
