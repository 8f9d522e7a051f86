"""What a release offered still imports, and nothing in the project relies on that."""

import ast
import re
import subprocess
import sys
from array import array
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from django.utils import timezone

from core.deprecation import OldNameWarning, new_place
from core.old_names import OLD_NAMES
from events.state import EventState
from tests.events.hall import Hall
from tests.support.programs import ROOT

APPS = [
    "core",
    "players",
    "notifications",
    "games",
    "ratings",
    "events",
    "matchmaking",
    "imports",
    "ladder",
]
NEEDED_NO_DJANGO = """
    players.likeness players.names players.slugs players.spreadsheets ratings.backtest
    ratings.calculators.elo ratings.calculators.typing_in ratings.chart ratings.elo ratings.fide
    ratings.fide.change ratings.fide.first_rating ratings.fide.norms ratings.fide.tables
    ratings.moves ratings.performance ratings.replay ratings.tally events.discord.messages
    events.league_table events.pairing.field events.pairing.swiss events.standings
    imports.reading.columns imports.reading.positions imports.reading.rows imports.reading.sheet
    imports.reading.text imports.reading.workbook
"""


def files(*patterns, folders=(*APPS, "benchmarks", "docs", "scripts", "templates", "tests")):
    found = (it for folder in folders for glob in patterns for it in (ROOT / folder).rglob(glob))
    return [path for path in found if path not in (ROOT / "core/old_names.py", Path(__file__))]


def old_names_in(source):
    """Imports, attributes of imported modules, and dotted paths. It reads inside strings too."""
    imported = re.findall(r"from ([\w.]+) import (\([^)]*\)|.*)", source)
    pairs = [(module, name) for module, names in imported for name in re.findall(r"\w+", names)]
    paths = re.findall(r"(?<![\w.])(?:from |import |[\"'`])([a-z]+(?:\.\w+)+)", source)
    for module, name in pairs:
        paths += [f"{module}.{name}"]
        paths += [f"{module}.{name}.{it}" for it in re.findall(rf"\b{name}\.(\w+)", source)]
    old = {name.replace(":", ".") for name in OLD_NAMES}
    starts = (path.rsplit(".", cut)[0] for path in paths for cut in range(path.count(".")))
    return old.intersection(starts)


def test_every_old_name_warns_and_leads_to_its_successor():
    for old in OLD_NAMES:
        module, _, name = old.partition(":")
        if not name:
            sys.modules.pop(module, None)
            assert not (ROOT / f"{module.replace('.', '/')}.py").exists()
            with pytest.warns(OldNameWarning, match=re.escape(OLD_NAMES[old])):
                import_module(module)
            continue
        new_module, new_name = new_place(module, name)
        with pytest.warns(DeprecationWarning, match=re.escape(f"Use {new_module}.{new_name}.")):
            found = getattr(import_module(module), name)
        assert found is vars(import_module(new_module))[new_name]


def test_in_a_fresh_program_they_need_no_django_and_the_warning_names_the_callers_line():
    program = f"""import sys
from ratings.elo import Rules
import ratings.engine.fide.change
from ratings.fide import change
from players.likeness import *
from core.old_names import OLD_NAMES
for module in {NEEDED_NO_DJANGO.split()}:
    __import__(module)
    [getattr(sys.modules[module], old.split(":")[1]) for old in OLD_NAMES if f"{{module}}:" in old]
print(Rules().start, change.WIDEST_GAP, Likeness(["Ann Oakes"]).like("Ann"))
print("django" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "1500 400 ['Ann Oakes']\nFalse\n", done.stderr
    assert "<string>:2: OldNameWarning: ratings.elo.Rules is deprecated." in done.stderr


@pytest.mark.filterwarnings("ignore::core.deprecation.OldNameWarning")
def test_a_name_that_was_never_there_is_still_an_error():
    for module in ("ratings.elo", "events.standings"):
        with pytest.raises(AttributeError, match="no attribute 'Glicko'"):
            import_module(module).Glicko  # noqa: B018


@pytest.mark.filterwarnings("ignore::core.deprecation.OldNameWarning")
def test_the_retired_rating_loop_gives_what_it_gave():
    from ratings.elo import Rules
    from ratings.moves import Played, move_ratings, pairs

    ratings, played, armies = array("i", [1544, 1457]), array("i", [0, 30]), {}
    game = Played(1, timezone.now(), timezone.localdate(), 0, 1, 1.0, 7, 8)
    moves = move_ratings([game], ratings, played, armies, Rules(army_adjusted=True))
    assert (moves.before, list(pairs(moves.after))) == ([1544, 1457], [(1556, 1448)])
    assert (list(ratings), list(played), armies[7].rating) == ([1556, 1448], [1, 31], 1516)
    assert moves.edges == {game: (0, 0)}


@pytest.mark.filterwarnings("ignore::core.deprecation.OldNameWarning")
@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_the_retired_pairing_functions_draw_what_the_site_does(system, club, organizer, format):
    from events.drawing import brief_for, draw, to_be_paired

    from events.cut import has_more_rounds, next_is_knockout

    hall = Hall(system, club, organizer, "ABCD", format=format)
    hall.play()
    event, state = hall.event, EventState(hall.event)
    tables, _reserve = draw(brief_for(state, redraws=0, moment=timezone.now()))
    assert has_more_rounds(event, event.rounds.last())
    assert next_is_knockout(event, 1) == event.is_knockout == (format == "knockout")
    assert event.is_round_robin == (format == "round_robin")
    assert len(to_be_paired(state)) == 2 * len(tables)
    assert [[it.entry1, it.entry2] for it in tables] == [
        pairing.entry_ids for pairing in hall.draft().pairings.all()
    ]


def test_using_one_in_a_test_is_an_error():
    with pytest.raises(OldNameWarning):
        from events.standings import Bout  # noqa: F401


@pytest.mark.parametrize(
    "source",
    [
        "import ratings.elo",
        "from ratings import elo",
        "from events.standings import (\n    Line,\n)",
        "from ladder import limits\nlimits.MOST_WRITES_EACH",
        'patch("imports.batches._discard")',
    ],
)
def test_the_search_for_old_names_finds_each_way_of_using_one(source):
    assert old_names_in(source)


def test_nothing_in_the_project_uses_one():
    paths = [*files("*.py", "*.md", "*.html"), *ROOT.glob("*.md"), ROOT / "pyproject.toml"]
    used = {str(path): names for path in paths if (names := old_names_in(path.read_text("utf-8")))}
    assert used == {}


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in files("*.py", folders=APPS))
    names = Counter(it.name for tree in trees for it in tree.body if isinstance(it, ast.ClassDef))
    shared = {name for name, count in names.items() if count > 1 and not name.startswith("_")}
    # Django finds these two by name.
    assert shared == {"Command", "Migration"}
