"""Reading a system's line, and refusing one that cannot work."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from games.catalogue import DEFAULTS, TABLES
from games.core.errors import Illegal, Unreadable
from games.core.table import Table
from games.core.tokens import MAX_CHARACTERS, fold, read_words
from games.core.wording import UserText
from games.systems.actions import Resize
from games.systems.phrases import Phrases, check_one_game, is_wager, read_chips, tidied, without_limits
from games.systems.sizing import Cancel, Grind, Sizing, Steps
from games.systems.system import Rule, System
from games.wagers.commas import separate
from games.wagers.parser import read_bet

MAX_ACTIONS = 40

_SIZING = re.compile(r"(steps|cancel|grind)\b(.*)", re.DOTALL)
_STOP_AT = re.compile(r"stop\s+at\b(.*)", re.DOTALL)
# The commas of `steps 1, 2, 4` and `stop at +200, -300` are not between actions.
_BETWEEN_ACTIONS = re.compile(r",(?=\s|[a-z$])(?!\s*[+-]?[\d\s]+(?:,|$))")
# A rule in plain English, such as "double after a loss" or "on a win, reset".
_ACTION = r"(?P<action>double|reset|next|stop|parlay|press|(?:up|down|back) \d+)(?: (?:it|up|the bet))?"
_MOMENT = r"(?:after|on|if|when)(?: (?:an?|each|every|i|you|it))? (?P<result>win|los)(?:s|es?|ses)?"
_PLAIN_RULES = [
    re.compile(rf"\b{a},? {b}(?=\s*(?:[,.!]|and\b|$))") for a, b in ((_ACTION, _MOMENT), (_MOMENT, _ACTION))
]


def read_line(text: str, tables: Sequence[Table]) -> System:
    written, settings = [], []
    for moments, actions in _split(text):
        alone = [action for action in actions if _SIZING.fullmatch(action) or _STOP_AT.fullmatch(action)]
        if alone and moments is not None:
            raise Unreadable(UserText(alone[0]), " is a rule by itself, with no moment. Put `;` before it.")
        settings += alone
        if rest := [action for action in actions if action not in alone]:
            _check_count(rest)
            written.append((moments, [tidied(action) for action in separate(", ".join(rest), tables)]))
    every_action = [phrase for _, phrases in written for phrase in phrases]
    _check_count(every_action)

    table = _table_for([without_limits(phrase)[0] for phrase in every_action if is_wager(phrase)], tables)
    read = Phrases(table, tables)
    rules = tuple(
        Rule(() if moments is None else read.moments(tidied(moments)), tuple(map(read.action, phrases)))
        for moments, phrases in written
    )
    system = System(table.layout, rules)
    system = replace(system, sizing=_read_sizing(settings, system))
    for match in filter(None, map(_STOP_AT.fullmatch, settings)):
        system = _with_stops(system, match[1])
    return system


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"Written out in full, a system has at most {MAX_CHARACTERS} characters. Make it shorter.")


def _check_count(actions: list[str]) -> None:
    if len(actions) > MAX_ACTIONS:
        raise Unreadable(f"A system has at most {MAX_ACTIONS} actions. Join some, as in `place 6 8 12`.")


def _split(text: str) -> Iterator[tuple[str | None, list[str]]]:
    """Each rule's moments, if it has any, and its actions."""
    for rule in re.split(r"[;\n]", fold(text)):
        moments, colon, rest = rule.rpartition(":")
        if ":" in moments:
            raise Unreadable("A rule has one `:`. Put `;` between rules, as in `red 10; loss: double; win: reset`.")
        _refuse_plain_english(rest)
        actions = [action for piece in _BETWEEN_ACTIONS.split(rest) if (action := piece.strip(" \t\r.,!?"))]
        if colon and not actions:
            raise Unreadable(UserText(rule.strip()), " needs an action after it, as in `loss: double`.")
        yield moments if colon else None, actions


def _refuse_plain_english(actions: str) -> None:
    if found := [match for pattern in _PLAIN_RULES if (match := pattern.search(actions))]:
        match = min(found, key=re.Match.start)
        rule = f"{'win' if match['result'] == 'win' else 'loss'}: {match['action']}"
        raise Unreadable("Write ", UserText(match[0]), f" as a rule of its own, after a `;`: `{rule}`.")


def _table_for(wagers: list[str], tables: Sequence[Table]) -> Table:
    if not wagers:
        raise Illegal("That never makes a bet. Start it with one, as in `red 10; loss: double; win: reset`.")
    try:
        first, *others = (read_bet(wager, tables, 0)[0] for wager in wagers)
    except Unreadable:
        _refuse_another_game(wagers, tables)
        raise
    table = next(table for table in tables if table.kind == first.kind)
    if not table.banked:
        raise _no_house(table)
    for wager in others:
        check_one_game(table, wager)
    return table


def _refuse_another_game(wagers: list[str], tables: Sequence[Table]) -> None:
    """Refuse a line whose bets belong to the channel's usual game, when another game has taken its place."""
    for table in tables:
        usual = TABLES[DEFAULTS[table.kind]]
        with suppress(Unreadable):
            if table.game != usual.game and all(read_bet(wager, [usual], 0) for wager in wagers):
                if not table.banked:
                    raise _no_house(table) from None
                raise Illegal(f"That is a {usual.game} system. `/table open {usual.rules.name}` first.") from None


def _no_house(table: Table) -> Illegal:
    return Illegal(f"{table.title} has no house, so it takes no systems. `/table open` has games that do.")


def _read_sizing(settings: list[str], system: System) -> Sizing:
    sizings = [_sizing(match[1], match[2]) for match in map(_SIZING.fullmatch, settings) if match]
    changes = {action.how for action in system.actions if isinstance(action, Resize)}
    if len(sizings) + bool(changes & {"double", "up", "down"}) > 1:
        raise Illegal(
            "That has two kinds of sizing. Keep one: `steps`, `cancel`, `grind`, or `double`, `up` and `down`."
        )
    sizing = sizings[0] if sizings else Sizing()
    if changes & {"next", "back"} and not isinstance(sizing, Steps):
        raise Illegal("`next` and `back` move along a list of steps. Add one, as in `steps 1 2 4`.")
    return sizing


def _sizing(word: str, rest: str) -> Sizing:
    words = read_words(rest.replace(",", " ").replace("-", " "))
    if word == "grind":
        if words:
            raise Unreadable("`grind` takes nothing after it. Try `red 10; grind`.")
        return Grind()
    if not words or not all(word.isdigit() for word in words):
        raise Unreadable(f"`{word}` takes a list of whole numbers, as in `{word} 1 2 3 4`.")
    return (Steps if word == "steps" else Cancel)(tuple(map(read_chips, words)))


def _with_stops(system: System, text: str) -> System:
    signed = r"([+-])\s*(\$?\d(?:[\d.,]*\d)?[km]?)"
    nets = re.findall(signed, text)
    if not nets or re.sub(rf"{signed}|\b(?:or|and|chips)\b|[\s,/]", "", text):
        raise Unreadable("`stop at` takes a win or a loss with its sign: `stop at +200`, or `stop at +200 or -300`.")
    for sign, chips in nets:
        if system.goal if sign == "+" else system.loss_limit:
            raise Illegal(f"That has two `stop at {sign}` amounts. Keep one.")
        net = read_chips(chips)
        system = replace(system, goal=net) if sign == "+" else replace(system, loss_limit=net)
    return system
