"""The heads of damage that Taiwan's courts work out by formula. Plain Python, with the public tables embedded."""
