"""The army board, an army's page, and matchups."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from core.downloads import csv_download
from games.views.lookups import system_or_404
from ratings.forms import ArmyFilters
from ratings.stats.armies import army_board
from ratings.stats.exports import armies_sheet
from ratings.stats.matchups import army_report, good_against_evil, heat_map
from ratings.views.boards import render_system


def army_leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    system = system_or_404(slug)
    filters = ArmyFilters(request.GET, system=system)
    places = army_board(system, **filters.chosen)
    return render_system(request, system, "armies", filters=filters, places=places)


def army_board_file(request: HttpRequest, slug: str) -> HttpResponseBase:
    system = system_or_404(slug)
    places = army_board(system, **ArmyFilters(request.GET, system=system).chosen)
    return csv_download(f"{slug}-armies", armies_sheet(places))


def army_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    system = system_or_404(slug)
    army = get_object_or_404(system.armies, pk=pk)
    place = next((place for place in army_board(system) if place.army == army), None)
    return render_system(request, system, "army", army=army, place=place, report=army_report(army))


def matchups(request: HttpRequest, slug: str) -> HttpResponse:
    system = system_or_404(slug)
    grid, sides = heat_map(army_board(system)), good_against_evil(system)
    return render_system(request, system, "matchups", grid=grid, sides=sides)
