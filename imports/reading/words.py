"""What people write in cells, in English, German, French, Spanish, Italian, Polish and Dutch.

All of it is spelled as `plain` leaves it: in small letters, with no accents.
"""

from functools import lru_cache

from core.names import search_key


def listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]


WIN = listed(
    "w, win, wins, won, victory, sieg, gewonnen, victoire, gagne, victoria, ganada, vittoria,"
    "vinta, wygrana, zwyciestwo, winst, overwinning"
)
LOSS = listed(
    "l, loss, lose, loses, lost, defeat, niederlage, verloren, defaite, perdu, derrota, perdida,"
    "sconfitta, persa, przegrana, porazka, verlies, nederlaag"
)
DRAW = listed(
    "d, t, =, draw, drawn, drew, tie, tied, stalemate, unentschieden, remis, nul, nulle, match nul,"
    "egalite, empate, tablas, pareggio, patta, gelijk, gelijkspel, remise"
)
FIRST_SIDE = listed(
    "p1, player1, player 1, white, home, spieler 1, weiss, joueur 1, blancs, jugador 1, blancas,"
    "giocatore 1, bianco, gracz 1, biale, speler 1, wit"
)
SECOND_SIDE = listed(
    "b, p2, player2, player 2, black, away, spieler 2, schwarz, joueur 2, noirs, jugador 2, negras,"
    "giocatore 2, nero, gracz 2, czarne, speler 2, zwart"
)
YES = listed("1, 1.0, true, yes, y, x, ja, wahr, oui, vrai, si, verdadero, vero, tak, prawda, waar")
NO = listed("0, 0.0, false, no, n, f, nein, falsch, non, faux, falso, nie, falsz, nee, onwaar")
BYE = listed(
    "bye, byes, freilos, spielfrei, exempt, descanso, descansa, riposo, pauza, pauzuje, oneven,"
    "vrij, wolny los, not paired, unpaired, no opponent, walkover, w o, forfeit, no show"
)
# Stands in for whoever it was, so its games may be those of several people.
UNKNOWN_PLAYER = listed(
    "unknown, unknown player, anonymous, guest, tbd, tba, tbc, n.n., unbekannt, gast, inconnu,"
    "invite, desconocido, invitado, sconosciuto, ospite, nieznany, gosc, onbekend, none, nobody,"
    "ghost, dummy, libre, absent, afwezig, afwezig met bericht"
)
MONTHS = {
    name: listed(others)
    for name, others in {
        "Jan": "januar, janner, janvier, janv, enero, ene, gennaio, gen, stycznia, sty, januari",
        "Feb": "februar, fevrier, fevr, fev, febrero, febbraio, lutego, lut, februari",
        "Mar": "marz, maerz, mrz, mars, marzo, marca, maart, mrt",
        "Apr": "avril, avr, abril, abr, aprile, kwietnia, kwi",
        "May": "mai, mayo, maggio, mag, maja, maj, mei",
        "Jun": "juni, juin, junio, giugno, giu, czerwca, cze",
        "Jul": "juli, juillet, juil, julio, luglio, lug, lipca, lip",
        "Aug": "aout, agosto, ago, sierpnia, sie, augustus",
        "Sep": "septembre, septiembre, settembre, set, wrzesnia, wrz",
        "Oct": "oktober, okt, octobre, octubre, ottobre, ott, pazdziernika, paz",
        "Nov": "novembre, noviembre, listopada, lis",
        "Dec": "dezember, dez, decembre, diciembre, dicembre, dic, grudnia, gru",
    }.items()
}


@lru_cache(32_768)
def plain(cell: str) -> str:
    # Nothing above is this long, and a cell can be.
    return search_key(cell[:200])
