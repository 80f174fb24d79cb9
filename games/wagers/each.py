"""Wagers that say "each": the amount goes on every bet that is listed, or on every piece of one bet."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from games.core.errors import Ambiguous, Refusal
from games.core.layout import Layout
from games.core.names import Target, group_key, key_of, signature_of
from games.core.tokens import Words
from games.wagers.amounts import Amount, Share, spell

# "Each dozen" is a wager. "Each split" is a slip.
_MOST_IN_A_GROUP = 10

Find = Callable[[Words], Target | None]


def find_each(layout: Layout, name: Words, *, loosely: bool = False) -> Target | None:
    """Several bets at once: `hardways`, `dozen 1 and 2`, `14 17`, `1st and 2nd dozen`, or `pass and field`."""
    if key_of(name) in layout.names and "&" not in "".join(name):
        return None
    group = layout.named_groups.get(group_key(key_of(name)), ())
    if 1 < len(group) <= _MOST_IN_A_GROUP and all(spot in layout.spots for spot in group):
        return join(layout, [Target.of(spot, layout.spots[spot].unit) for spot in group])
    find = partial(_find, layout, loosely=loosely)
    return join(layout, _by_number(find, name) or _listed(find, name) or _by_last_word(find, name) or [])


def _by_number(find: Find, name: Words) -> list[Target] | None:
    match = re.fullmatch(r"([a-z ]*?) ?(\d[\d&\- ]*)", " ".join(name))
    if not match:
        return None
    # After a name, a dash is within one bet: `line 1-6`.
    stem, numbers = match[1].removesuffix("s").split(), re.split("[& ]" if match[1] else "[& -]", match[2])
    found = [target for number in numbers if (target := find((*stem, number)))]
    return found if len(found) == len(numbers) else None


def _listed(find: Find, name: Words) -> list[Target] | None:
    """Cut the name at "and". The longest names are tried first, since `c and e` holds one."""
    for end in range(len(name), 0, -1):
        if name[end : end + 1] in ((), ("and",)) and (first := find(name[:end])):
            if end == len(name):
                return [first]
            if rest := _listed(find, name[end + 1 :]):
                return [first, *rest]
    return None


def _by_last_word(find: Find, name: Words) -> list[Target] | None:
    """Bets that share their last word: `1st and 3rd columns`."""
    if "and" not in name or not (last := name[-1].removesuffix("s")):
        return None
    found = [find((word, last)) for word in name[:-1] if word != "and"]
    return list(filter(None, found)) if all(found) else None


def _find(layout: Layout, name: Words, *, loosely: bool = False) -> Target | None:
    with suppress(Refusal):
        return layout.find_bet(key_of(name)) or (layout.find_loosely(name) if loosely else None)
    return None


def join(layout: Layout, targets: Sequence[Target]) -> Target | None:
    """One target that puts the same amount on several different spots, under a name that reads back as it."""
    spots = [spot for target in targets for spot, _ in target.parts]
    if len(targets) < 2 or len(set(spots)) < len(spots) or any(target.unit > 1 for target in targets):
        return None
    parts = tuple((spot, 1) for spot in spots)
    short = _find(layout, (signature_of(" ".join([spots[0], *(spot.rpartition(" ")[2] for spot in spots[1:])])),))
    return short if short and short.parts == parts else Target(f"each of {' and '.join(spots)}", parts)


def on_each(layout: Layout, target: Target, amount: Amount) -> tuple[Target, Amount]:
    """The same wager, put so that it needs no "each"."""
    spot = layout.spots.get(target.name)
    if spot and spot.pieces > 1 and isinstance(amount, int):
        return target, amount * spot.pieces
    is_several = len(target.parts) > 1 or (len(layout.spots_named(target.name)) > 1)
    if is_several and not isinstance(amount, Share):
        return join(layout, [Target.of(name) for name, _ in target.parts]) or target, amount
    if is_several or (spot and spot.pieces > 1):
        raise Ambiguous(f"Give each a number of chips, or leave out `each` to share `{amount}` between them.")
    whole = spell(target.name, amount)
    raise Ambiguous(f"`{target.name}` is one bet, so what is each? Type `{whole}`, or list the bets.", instead=[whole])
