"""Reads pages as a person would, and fills in forms as a browser would."""

import io

from bs4 import BeautifulSoup
from django.core.management import call_command


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def text(response, selector="main"):
    return " ".join(words(element) for element in soup(response).select(selector))


def form_values(response, selector="main form"):
    values = {}
    for control in soup(response).select_one(selector).select("input, select, textarea"):
        name = control.get("name")
        if not name or control.has_attr("disabled"):
            continue
        if control.name == "textarea":
            values[name] = control.get_text().lstrip("\n")
        elif control.name == "select":
            values[name] = (control.select_one("[selected]") or control.option)["value"]
        elif control.get("type") not in ("radio", "checkbox"):
            values[name] = control.get("value", "")
        elif control.has_attr("checked"):
            values[name] = control.get("value", "on")
    return values


def submit(client, url, **changes):
    """Opens the page, changes some fields and sends its form. None unticks a box."""
    values = form_values(client.get(url)) | changes
    sent = {name: value for name, value in values.items() if value is not None}
    return client.post(url, sent, follow=True)


def submit_with(client, url, button, /, **changes):
    """For a page with several forms: sends the one that has this named button."""
    page = client.get(url)
    values = form_values(page, f"main form:has(button[name={button}])")
    values[button] = soup(page).select_one(f"button[name={button}]").get("value", "")
    return client.post(url, values | changes, follow=True)


def press(client, response, label, /, **typed):
    """Presses a button that the page really shows."""
    [button] = [b for b in soup(response).select("main form button") if words(b) == label]
    form = button.find_parent("form")
    values = {field["name"]: field.get("value", "") for field in form.select("input[name]")}
    if button.has_attr("name"):
        values[button["name"]] = button.get("value", "")
    url = form.get("action", response.request["PATH_INFO"])
    return client.post(url, values | typed, follow=True)


def error_at(response, field):
    return text(response, f"#id_{field}_error")


def command(*args):
    """Runs a command, and returns its standard output and error."""
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()
