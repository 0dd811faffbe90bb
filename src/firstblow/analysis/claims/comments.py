"""The claims made in the comments under "Initiative, Dexterity and Ready Ref Sheets"."""

from collections.abc import Iterable

from firstblow.analysis.claims import scenes
from firstblow.analysis.claims.finding import Condition, Evidence, Figures, claim
from firstblow.analysis.claims.order import chance, every_way
from firstblow.analysis.claims.scenes import man, scene
from firstblow.analysis.claims.trials import Trials, wins
from firstblow.analysis.sweep.curves import ROUNDING
from firstblow.reading.procedures import load_procedure

_SWING = "What round 1's initiative adds to the chance of winning"


def _swings(trials: Trials, hit_points: Iterable[int], flee_at: int = 0) -> dict[int, float]:
    def red_wins(hp: int, first: str) -> float:
        return wins(trials.solve(scenes.duel(first, hp=hp, flee_at=flee_at), "bx")).value

    swings = {hp: red_wins(hp, "Red") - red_wins(hp, "Blue") for hp in hit_points}
    return {hp: swing if abs(swing) > ROUNDING else 0.0 for hp, swing in swings.items()}


@claim(
    "First strike is idle at 7 hit points",
    "With 7 hit points or more and d6 damage, round 1's first strike makes no difference.",
)
def seven_hit_points(trials: Trials) -> Evidence:
    swing = _swings(trials, range(1, 13))
    return Evidence(
        "Equal swordsmen with d6 damage, under bx.",
        "The duel is fought under side initiative, once with round 1 given to one man and once to the other. "
        "The swing is the difference that this makes to his chance of winning.",
        [Figures("swing", _SWING, "Hit points", {"Swing": swing}, "change")],
        [
            Condition(
                "There is no swing from 7 hit points up.", not any(swing[hp] for hp in swing if hp >= 7)
            ),
            Condition("There is one at each of 1 to 6.", all(swing[hp] > 0 for hp in swing if hp < 7)),
        ],
        "The first strike adds {} to the chance of winning at 1 hit point, {} at 4 and {} at 7.",
        (swing[1], swing[4], swing[7]),
    )


@claim("It counts to 12 if you can run", "The first strike matters up to about 12 hit points if you may run.")
def twelve_if_you_can_flee(trials: Trials) -> Evidence:
    swing = _swings(trials, range(7, 17), flee_at=6)
    return Evidence(
        "Equal swordsmen with d6 damage who run at 6 hit points, under bx.",
        "The same duel, but each man runs as soon as one more blow could kill him: at 6 hit points or fewer. "
        "Whoever is left wins. As the claim assumes, nobody gives chase, so a man who runs gets away.",
        [Figures("swing", _SWING, "Hit points", {"Swing": swing}, "change")],
        [
            Condition("There is a swing at each of 7 to 12.", all(swing[hp] > 0 for hp in swing if hp <= 12)),
            Condition("There is none from 13 up.", not any(swing[hp] for hp in swing if hp > 12)),
        ],
        "Now it adds {} at 7 hit points, {} at 12 and {} at 13.",
        (swing[7], swing[12], swing[13]),
    )


@claim("Ordering movement is a real choice", "It is a real choice whether initiative orders movement too.")
def movement_or_attacks(trials: Trials) -> Evidence:
    meetings = {
        "Swordsman against swordsman": scene([man("Red")], [man("Blue")], distance=30),
        "Archer against warrior": scenes.archer_and_warrior(),
        "Party against 9 goblins": next(iter(scenes.adventures().values())),
    }
    procedures = [load_procedure(name) for name in ("bx", "odd-faq", "semper")]
    changes = {
        each.name: {
            title: trials.difference(meeting, each, each.switched(movement_first=True))
            for title, meeting in meetings.items()
        }
        for each in procedures
    }
    series = {name: {title: each.value for title, each in own.items()} for name, own in changes.items()}
    title = "What moving first adds to the first side's chance"
    return Evidence(
        "Fights from 30 feet.",
        "Three fights start 30 feet apart. Each is fought with everyone moving in his own turn, and again "
        "with everyone moving at once, so that initiative orders only the attacks.",
        [Figures("change", title, "Fight", series, "change", sampled=True)],
        [
            Condition(
                f"Under {name} it changes some fight's odds by over a point, beyond sampling error.",
                any(each.low > 0.01 or each.high < -0.01 for each in own.values()),
            )
            for name, own in changes.items()
        ],
        "Under side initiative, moving everyone first changes the archer's chance by {}, and a "
        "swordsman's by {}.",
        (series["bx"]["Archer against warrior"], series["bx"]["Swordsman against swordsman"]),
    )


@claim(
    "Reach is not initiative",
    "Third edition has not settled weapon length: its reach does not touch who attacks first.",
)
def third_edition_reach(trials: Trials) -> Evidence:
    initiative, blow = {}, {}
    for weapon in ("pike", "sword"):
        meeting = scene([man("Guard", weapon=weapon, tactic="hold")], [man("Charger")], distance=30)
        ways = every_way(meeting, "d20", ("Guard", "Charger"))
        initiative[weapon] = chance(ways, lambda way: way.has_initiative("Guard"))
        blow[weapon] = chance(ways, lambda way: way.lands_before("Guard", "Charger"))
    series = {"Wins initiative": initiative, "Lands the first blow": blow}
    return Evidence(
        "A swordsman charges a guard.",
        "One commenter says that third edition resolves all this, and another retorts that its reach weapons "
        "have no bearing on who attacks first; the retort is what is tested. Under d20 a swordsman charges "
        "from 30 feet at a guard, who holds a pike and then, for comparison, a sword.",
        [Figures("guard_first", "The guard's chances, under d20", "His weapon", series)],
        [
            Condition(
                "The pike wins initiative no more often than the sword.",
                initiative["pike"] <= initiative["sword"],
            ),
            Condition(
                "The pike lands the first blow no more often than the sword.", blow["pike"] <= blow["sword"]
            ),
        ],
        "The pikeman wins initiative {} of the time, and lands the first blow {} of the time: reach gives "
        "him a free blow at whoever closes.",
        (initiative["pike"], blow["pike"]),
    )
