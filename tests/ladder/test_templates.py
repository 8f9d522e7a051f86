"""Rules that hold for every template, whether or not a test draws it."""

import pytest
from django.template import Context, Engine, engines
from jinja2 import meta, nodes

from ladder.environment import TEMPLATE_DIR
from tests.support.pages import soup

MAX_LINE_LENGTH = 120
JINJA = engines["jinja2"].env
SOURCES = {str(it.relative_to(TEMPLATE_DIR)): it.read_text() for it in TEMPLATE_DIR.rglob("*.*")}


@pytest.fixture(scope="module")
def trees():
    return {name: JINJA.parse(source, name) for name, source in SOURCES.items()}


def own_names(tree, macro):
    imported = (name for it in tree.find_all(nodes.FromImport) for name in it.names)
    assigned = (it.name for it in macro.find_all(nodes.Name) if it.ctx == "store")
    return {*imported, *assigned, *(it.name for it in tree.find_all(nodes.Macro))}


def test_every_template_compiles():
    assert [JINJA.get_template(name).name for name in SOURCES] == list(SOURCES)


def test_a_component_reads_nothing_but_its_parameters(trees):
    hidden = {
        (name, macro.name): meta.find_undeclared_variables(alone) - own_names(tree, macro)
        for name, tree in trees.items()
        for macro in tree.find_all(nodes.Macro)
        if (alone := nodes.Template([macro]).set_environment(JINJA))
    }
    assert len(hidden) > 80
    assert {macro: names for macro, names in hidden.items() if names} == {}
    assert [name for name, tree in trees.items() if tree.find(nodes.Include)] == []


def test_every_component_that_is_called_is_imported_and_given_what_it_needs(trees):
    """A missing name draws nothing, so nothing else would say."""
    wrong = []
    for name, tree in trees.items():
        macros = {it.name: it for it in tree.find_all(nodes.Macro)}
        for line in tree.find_all(nodes.FromImport):
            offered = {it.name: it for it in trees[line.template.value].find_all(nodes.Macro)}
            macros |= {it: offered[it] for it in line.names}
        for call in tree.find_all(nodes.Call):
            if not isinstance(call.node, nodes.Name):
                continue
            if macro := macros.get(call.node.name):
                rest = [it.name for it in macro.args[len(call.args) :]]
                needed = rest[: max(0, len(rest) - len(macro.defaults))]
                if not set(needed) <= {it.key for it in call.kwargs} <= set(rest):
                    wrong.append((name, call.lineno, macro.name))
            elif call.node.name not in {*JINJA.globals, "super", "caller"}:
                wrong.append((name, call.lineno, call.node.name))
    assert wrong == []


def test_no_line_is_too_long_to_read():
    """The formatter leaves a line alone where a break would show as a space."""
    lines = ((name, line) for name, source in SOURCES.items() for line in source.splitlines())
    assert [(name, line) for name, line in lines if len(line) > MAX_LINE_LENGTH] == []


def test_a_template_in_djangos_language_can_draw_the_components_too():
    engine = Engine(builtins=["ratings.templatetags.ratings"])
    drawn = engine.from_string("{% change 14 %}").render(Context())
    assert drawn == '<span class="change up">+14</span>'


def test_help_that_django_wrote_as_a_list_is_drawn_as_one(client, db):
    assert len(soup(client.get("/accounts/signup/")).select("#id_password1_helptext li")) == 2
