"""Notifications that join apps. Importing these registers their kinds and channel."""

from ladder.notices import claims, club_posts, digest

__all__ = ["claims", "club_posts", "digest"]
