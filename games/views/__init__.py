"""Pages that change games and game systems. A game's own page is in `ladder`."""
