"""Spells, breath, gazes, potions and venoms, all made of the same few effects."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from firstblow.errors import InputError
from firstblow.model.base import Bonus, Dice, HitDice, Name, Natural, Positive, Several, Tag, Written, between

Save = Literal["death", "wands", "paralysis", "breath", "spells"]
Condition = Literal[
    "asleep", "paralysed", "webbed", "blind", "charmed", "hasted", "slowed", "warded", "poisoned"
]
PowerKind = Literal["spell", "breath", "gaze", "turning", "potion", "thrown", "dropped", "power"]
SpellLevel = Annotated[int, between(1, 9)]


class Effect(Written):
    """One thing that befalls whoever is caught."""

    does: Literal["damage", "heal", "condition", "cure", "modifier", "slay", "drain", "turn", "distract"]
    name: Name | None = Field(None, description='What the log calls it, such as "turned to stone".')
    dice: Dice | None = Field(None, description="Damage, healing or levels drained.")
    per_level: bool = Field(False, description="The dice are rolled for each level of the caster.")
    own_hp: bool = Field(False, description="The damage is the user's present hit points.")
    element: Tag | None = Field(None, description="Fire, cold and so on, to which some are immune.")
    condition: Condition | None = None
    rounds: Dice | None = Field(None, description="How long it lasts; left out, the whole fight.")
    save: Save | None = None
    save_modifier: Bonus = 0
    half: bool = Field(False, description="A save halves the damage, and does not prevent it.")
    only: Several[Tag] = Field((), description="It needs one of these tags.")
    spares: Several[Tag] = Field((), description="It passes over these tags.")
    to_hit: Bonus = 0
    to_damage: Bonus = 0
    to_saves: Bonus = 0
    to_morale: Bonus = 0
    to_be_hit: Bonus = 0
    ac: Bonus | None = Field(None, description="Armour class becomes this, if it is better.")
    missile_ac: Bonus | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.does in ("damage", "heal", "drain") and self.dice is None and not self.own_hp:
            raise InputError(f"a {self.does} effect has no dice", 'Add dice = "1d6" or the like.', key="dice")
        if self.does in ("condition", "cure") and self.condition is None:
            raise InputError(
                "no condition is named", 'Add condition = "asleep" or the like.', key="condition"
            )
        return self


class Form(Written):
    """One way to use a power: whom it catches, and what befalls them."""

    name: Name
    aim: Literal["foe", "foes", "burst", "self", "ally", "allies"] = "foe"
    range: Natural = Field(5, description="Feet; 5 is a touch.")
    radius: Natural = Field(0, description="A burst catches friend and foe this near its target.")
    depth: Natural | None = Field(None, description="How far behind the enemy's front an area reaches.")
    most: Dice | None = Field(None, description="How many creatures an area can hold.")
    hit_dice: Dice | None = Field(None, description="How many hit dice it affects, weakest first.")
    max_hd: HitDice | None = None
    unengaged: bool = Field(False, description="It passes over anyone in melee.")
    needs_hit: bool = False
    times: dict[int, Annotated[int, between(1, 100)]] = Field(
        {}, description="From each caster level, how many bolts there are."
    )
    effects: Several[Effect] = Field(alias="effect", min_length=1)


class ForClerics(Written):
    level: SpellLevel | None = None
    range: Natural | None = None


class Power(Form):
    """A spell, or anything else used as one."""

    kind: PowerKind = "spell"
    level: SpellLevel = 1
    for_clerics: ForClerics | None = Field(None, description="Where a cleric's spell differs.")
    uses: Positive | None = Field(None, description="Uses a fight, for a power that is not a spell or item.")
    chance: Annotated[int, between(1, 6)] = Field(
        6, description="In 6 that it is used in a round, or distracts."
    )
    opens: bool = Field(False, description="Its first use needs no chance roll.")
    ranges: tuple[Positive, Positive, Positive] | None = Field(None, description="Of a thrown flask.")
    others: Several[Form] = Field((), alias="or", description="Other ways to use it.")
    unmodelled: Several[Name] = ()

    @model_validator(mode="after")
    def _throwable(self) -> Self:
        if self.kind == "thrown" and self.ranges is None:
            raise InputError("a thrown item has no ranges", "Add ranges = [10, 30, 50].", key="ranges")
        for form in self.forms:
            is_dropped = self.kind == "dropped" or (self.kind == "thrown" and form is not self)
            distracts = [effect.does == "distract" for effect in form.effects]
            if (any(distracts) or self.kind == "dropped") and (distracts != [True] or not is_dropped):
                raise InputError(
                    "what is dropped distracts, and nothing else does",
                    'Give it kind = "dropped", and one effect that does "distract".',
                    key="effect",
                )
        return self

    @property
    def forms(self) -> tuple[Form, ...]:
        return (self, *self.others)

    def as_cleric_spell(self) -> Self:
        changes: dict[str, Any] = self.for_clerics.written() if self.for_clerics else {}
        reach = {"range": changes["range"]} if "range" in changes else {}
        others = tuple(form.model_copy(update=reach) for form in self.others)
        return self.model_copy(update={**changes, "others": others})
