"""The Elo, performance and FIDE calculators."""
