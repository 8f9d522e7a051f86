"""The arithmetic of leagues whose games are played in any order. It needs no Django."""
