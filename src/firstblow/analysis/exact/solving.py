"""Exact odds: the reachable states of a fight form a Markov chain, and sparse algebra solves it."""

import time
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from firstblow.analysis.estimates import Moments, odds_of
from firstblow.analysis.exact.exploring import Key, Search, explore
from firstblow.analysis.method import Method
from firstblow.analysis.program import PROGRAM, image_of
from firstblow.analysis.results import Odds
from firstblow.analysis.tally import ALONG_THE_WAY, Figure, OfOne, OfSide, own_figures, side_figures
from firstblow.compiler.layout import WORD, Cell, Image, in_place_of
from firstblow.engine.enums import Aim, Does, Rolled, Targets
from firstblow.engine.state import Combatant, Fight, Roller, Tape
from firstblow.errors import InputError
from firstblow.model.dice import MOST_DICE, MOST_FACES

MOST_STATES = 1_000_000
MOST_SECONDS = 10
MOST_HP_COMBINATIONS = 20 * MOST_STATES  # past this the search is not even begun
_MOST_EDGES = 10_000_000
_STORE_WORDS = 100_000_000 // WORD  # for the states waiting, and again for the endings
_LARGEST_LOOP = 50_000  # states that all lead to one another; their factors fill memory


def solve(fight: Fight, method: Method) -> Odds:
    if prod(1 + _most_hp(me) for me in fight.combatants) > MOST_HP_COMBINATIONS:
        raise _too_big(f"{MOST_HP_COMBINATIONS:,} combinations of hit points")
    PROGRAM.load(explore, method.on_compiling)
    started = time.perf_counter()
    endless = np.zeros(MOST_STATES, np.int64)
    chain = _chain(_search(fight, method, endless, started))
    if chain.endless.any():
        # Search again, to measure how things stand where the fight can never end.
        endless[: len(chain.endless)] = chain.endless
        chain = _chain(_search(fight, method, endless, started))
    return odds_of(fight, _moments(chain, fight), None, time.perf_counter() - started)


def _most_hp(me: Combatant) -> int:
    roll = me.kit.hp_roll
    return me.hp or max(1, roll.count * (roll.faces + me.kit.hp_per_die) + roll.plus)


def _too_big(limit: str) -> InputError:
    return InputError(
        f"this fight is too big to solve exactly: it needs more than {limit}",
        "Leave out --exact to sample it; --precision 0.1 comes within a tenth of a point.",
    )


def _only_wounds(fight: Fight) -> bool:
    """Whether hit points only ever fall, and are read only to see who has fallen or lost his nerve."""
    kits = {me.kit for me in fight.combatants}
    actions = [action for kit in kits for action in kit.actions]
    effects = [effect for action in actions for effect in action.effects]
    effects += [effect for action in actions for attack in action.attacks for effect in attack.effects]
    return not (
        any(effect.own_hp or effect.does in (Does.HEAL, Does.DRAIN) for effect in effects)
        or any(action.aim == Aim.ALLY for action in actions)
        or any(kit.regenerates or kit.targets == Targets.WEAKEST for kit in kits)
    )


def _key(cells: list[Cell]) -> Key:
    at, length_at, position = np.array([(c.at, c.length_at, c.position) for c in cells], np.int64).T.copy()
    return Key(len(cells), at, length_at, position)


def _keys(fight: Fight, image: Image, only_wounds: bool) -> tuple[Key, Key]:
    """The words that matter between rounds, and those that matter within one."""
    sequence = fight.sequence
    once = sequence.rolled == Rolled.ONCE
    keeps_dice = once and not sequence.fixed
    reads_dice = sequence.weapon_beats_spell and any(me.kit.caster for me in fight.combatants)
    never: set[tuple[type, str]] = {(Combatant, "max_hp")} if only_wounds else set()
    never |= set() if keeps_dice or reads_dice else {(Roller, "die")}
    renewed = (
        set()
        if once
        else {(Combatant, "initiative"), (Combatant, "lot"), (Combatant, "placed"), (Roller, "die")}
    )
    cells = [
        cell for cell in image.cells() if cell.span in ("", "now") and (cell.record, cell.field) not in never
    ]
    lasting = [cell for cell in cells if not cell.span and (cell.record, cell.field) not in renewed]
    return _key(lasting), _key(cells)


def _search(fight: Fight, method: Method, endless: NDArray[np.int64], started: float) -> Search:
    tape = in_place_of(Tape, Image(Tape(), capacity=0).load())
    image = image_of(replace(fight, tape=tape))
    memory, width, heads = image.load(), own_figures(len(fight.combatants)), len(fight.combatants)
    only_wounds = _only_wounds(fight)
    between_rounds, in_round = _keys(fight, image, only_wounds)
    most_waiting = _STORE_WORDS // (image.changing + 1)
    most_endings = min(MOST_STATES, _STORE_WORDS // width)
    table_size = 1 << (2 * MOST_STATES).bit_length()

    def words(size: int) -> NDArray[np.int64]:
        return np.zeros(size, np.int64)  # the system lends these pages only as they are touched

    search = Search(
        fight=in_place_of(Fight, memory),
        tape=tape,
        memory=memory,
        changing=image.changing,
        origin=words(image.changing),
        runs=max(10, 20_000_000 // (image.changing + heads * heads)),
        between_rounds=between_rounds,
        in_round=in_round,
        multipliers=np.random.default_rng(0).integers(-(2**63), 2**63, 2 * (image.changing + width)) | 1,
        same_from_round=fight.last_arrival + 1,
        only_order_matters=fight.sequence.fixed or fight.sequence.rolled != Rolled.ONCE,
        only_wounds=only_wounds,
        table=words(3 * table_size),
        table_mask=table_size - 1,
        stack=words(_STORE_WORDS),
        most_waiting=most_waiting,
        most_states=MOST_STATES,
        most_endings=most_endings,
        most_edges=_MOST_EDGES,
        endless=endless,
        sources=words(_MOST_EDGES + 1),
        targets=words(_MOST_EDGES + 1),
        chances=np.zeros(_MOST_EDGES + 1),
        gains=np.zeros(MOST_STATES * ALONG_THE_WAY),
        ending_rows=np.zeros((most_endings + 1) * width),
        width=width,
        row=np.zeros(width),
        before=np.zeros(width),
        mustered_hp=np.zeros(heads),
        ways=np.zeros(MOST_DICE * MOST_FACES),
        ranks=words(2 * heads),
    )
    call, running = PROGRAM.load(explore, method.on_compiling), Image(search, capacity=0).load()
    while not search.states or search.waiting or search.expanding >= 0:
        call(running.ctypes.data)
        Image.read_back(running, search)
        if search.overflowed:
            raise _too_big(f"{MOST_STATES:,} states, or the memory set aside for them")
        if time.perf_counter() - started > MOST_SECONDS:
            raise _too_big(f"{MOST_SECONDS} seconds")
        method.on_progress(max(search.states / MOST_STATES, search.edges / _MOST_EDGES))
    return search


@dataclass(frozen=True)
class _Chain:
    search: Search
    onward: sparse.csr_array  # from state to state
    out: sparse.csr_array  # from state to ending
    loops: NDArray[np.int32]  # which loop each state is in; an edge never leads to a higher number
    endless: NDArray[np.bool_]


def _chain(search: Search) -> _Chain:
    edges = slice(search.edges)
    sources, targets, chances = search.sources[edges], search.targets[edges], search.chances[edges]
    ends = targets < 0
    goes_on = ~ends & (search.endless[sources] == 0)
    size = search.states
    onward = sparse.csr_array((chances[goes_on], (sources[goes_on], targets[goes_on])), (size, size))
    out = sparse.csr_array((chances[ends], (sources[ends], -1 - targets[ends])), (size, search.endings))
    count, loops = connected_components(onward, connection="strong")
    if np.bincount(loops).max() > _LARGEST_LOOP:
        raise _too_big(f"{_LARGEST_LOOP:,} states that lead back to one another")
    leaves = ends | (loops[sources] != loops[np.maximum(targets, 0)])
    has_way_out = np.bincount(loops[sources[leaves]], minlength=count) > 0
    return _Chain(search, onward, out, loops, ~has_way_out[loops])


def _moments(chain: _Chain, fight: Fight) -> Moments:
    search, size = chain.search, chain.search.states
    # In this order the matrix is triangular but for its loops, so that it factors with little fill.
    order = np.lexsort((-np.arange(size), chain.loops))
    staying = sparse.eye_array(size, format="csr") - chain.onward[order][:, order]
    factors = splu(staying.T.tocsc(), permc_spec="NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)
    visits = factors.solve((order == 0).astype(float))
    out = chain.out[order]
    rows = search.ending_rows[: search.endings * search.width].reshape(-1, search.width)
    gains = (
        search.gains[: size * ALONG_THE_WAY].reshape(size, -1)[order] * (1 - search.endless[order])[:, None]
    )
    endings = visits @ out
    means, squares = endings @ rows, endings @ rows**2
    means[:ALONG_THE_WAY] = visits @ gains
    will_end = factors.solve(out @ rows[:, Figure.ENDED], trans="T")
    means[Figure.ROUNDS_IF_ENDED] = (visits * will_end) @ gains[:, Figure.ROUNDS]
    for me, hp in zip(fight.combatants, search.mustered_hp, strict=True):
        means[own_figures(me.id) + OfOne.HP_LOST] += hp
        means[side_figures(me.home.index) + OfSide.HP_LOST] += hp * me.kit.character
    return Moments(means, squares, None)
