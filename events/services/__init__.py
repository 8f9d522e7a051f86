"""Every change to an event or a league."""
