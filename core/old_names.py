"""Every import path and name that a release offered, and where it is now.

A key is a module, or `module:name`. A module's value is its new path. A name's value is its new
name, after `module:` if it did not move with the rest of its module. `core.deprecation` serves
them. When something moves again, point its old rows at the new place too.
"""

OLD_NAMES = {
    "players.background": "core.background",
    "players.background:soon": "enqueue_on_commit",
    "players.forms.fields": "core.fields",
    "players.forms.selects": "core.widgets",
    "players.likeness": "core.similar_names",
    "players.likeness:Likeness": "SimilarNames",
    "players.likeness:MOST_NAMES_FOR_SLIPS": "MAX_NAMES_FOR_TYPOS",
    "players.likeness:SHORTEST_FOR_SLIPS": "MIN_LETTERS_FOR_TYPOS",
    "players.likeness:MOST_ALIKE": "MAX_SIMILAR",
    "players.links": "core.links",
    "players.names": "core.names",
    "players.slugs": "core.slugs",
    "players.spreadsheets": "core.spreadsheets",
    "players.spreadsheets:Rows": "CsvRows",
    "players.views.downloads": "core.downloads",
    "players.views.replies": "core.views",
    "players.views.finding": "players.views.lookups",
    "players.forms.picker:MOST_OPTIONS": "MAX_OPTIONS",
    "players.forms.picker:Pick": "PickerValue",
    "players.services.tokens:MOST_TOKENS": "MAX_TOKENS",
    "players.services.tokens:PREFIX": "TOKEN_PREFIX",
    "ratings.bulk": "core.bulk",
    "ratings.bulk:BREATHER_SECONDS": "WRITE_PAUSE_SECONDS",
}
