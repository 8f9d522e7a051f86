import pytest

from tests.imports.desk import Desk
from tests.support.pages import command


@pytest.fixture
def load(tmp_path, system):
    """Imports these lines with the command, and returns its report."""

    def load(*lines, options="--system skirmish --ranked"):
        path = tmp_path / "games.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        output, report = command("import_games", path, *options.split())
        assert output == ""
        return report

    return load


@pytest.fixture
def desk(as_, organizer, system):
    return Desk(as_(organizer))
