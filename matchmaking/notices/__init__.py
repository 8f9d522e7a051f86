"""Who is told of club nights and challenges. Importing these registers their kinds."""

from matchmaking.notices import challenges, nights, results

__all__ = ["challenges", "nights", "results"]
