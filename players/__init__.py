"""Who plays: accounts, players, clubs, roles, site settings and the audit trail."""

import core  # noqa: F401  (makes this app's old names importable)
