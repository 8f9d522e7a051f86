"""FIDE's rules for standard ratings, for the calculators."""
