"""The icons that a formula may have: labels, by their names in game-icons.

After a change, run scripts/vendor_icons.py.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

# For a design that has none yet.
PLAIN_ICON = "summon"

_STARTER_ICONS = {
    "angel-outfit": "Angel",
    "bowman": "Archer",
    "candlebright": "Candle flame",
    "feline": "Cat",
    "spartan-helmet": "Crested helmet",
    "cricket": "Cricket",
    "djinn": "Djinn",
    "spiked-dragon-head": "Dragon",
    "eagle-head": "Eagle",
    "fairy": "Fairy",
    "eagle-emblem": "Firebird",
    "gargoyle": "Gargoyle",
    "black-knight-helm": "Great helm",
    "horse-head": "Horse",
    "hound": "Hound",
    "hydra": "Hydra",
    "imp-laugh": "Imp",
    "mammoth": "Mammoth",
    "minotaur": "Minotaur",
    "oak": "Oak",
    "pegasus": "Pegasus",
    "ram-profile": "Ram",
    "grim-reaper": "Reaper",
    "rock-golem": "Rock golem",
    "salamander": "Salamander",
    "scorpion-tail": "Scorpion",
    "snake": "Snake",
    "greek-sphinx": "Sphinx",
    "wyvern": "Wyvern",
}

# These have a sprite of their own, which a phone fetches only when it shows one of them.
MORE_ICONS = {
    "robot-golem": "Automaton",
    "evil-bat": "Bat",
    "bear-head": "Bear",
    "camel-head": "Camel",
    "centaur": "Centaur",
    "centipede": "Centipede",
    "crab": "Crab",
    "fox-head": "Fox",
    "frog": "Frog",
    "ghost": "Ghost",
    "griffin-symbol": "Griffin",
    "rabbit": "Hare",
    "harpy": "Harpy",
    "ifrit": "Ifrit",
    "metal-golem-head": "Iron golem",
    "giant-squid": "Kraken",
    "lion": "Lion",
    "lizardman": "Lizard folk",
    "mermaid": "Mermaid",
    "mimic-chest": "Mimic",
    "ogre": "Ogre",
    "owl": "Owl",
    "rat": "Rat",
    "raven": "Raven",
    "scarab-beetle": "Scarab",
    "scarecrow": "Scarecrow",
    "sea-serpent": "Sea serpent",
    "skeleton": "Skeleton",
    "slime": "Slime",
    "hanging-spider": "Spider",
    "stag-head": "Stag",
    "tornado": "Tornado",
    "stone-tower": "Tower",
    "trebuchet": "Trebuchet",
    "turtle": "Turtle",
    "unicorn": "Unicorn",
    "wasp-sting": "Wasp",
    "werewolf": "Werewolf",
    "wolf-head": "Wolf",
    "trojan-horse": "Wooden horse",
}

FORMULA_ICONS: dict[str, str] = {PLAIN_ICON: "Swirl"} | dict(
    sorted((_STARTER_ICONS | MORE_ICONS).items(), key=lambda each: each[1])
)


def spare_icons(in_use: Iterable[str]) -> Iterator[str]:
    """Icons for new formulas, without end. Each is the first that the fewest have by then."""
    uses = Counter(in_use)
    while True:
        icon = min(FORMULA_ICONS, key=uses.__getitem__)
        uses[icon] += 1
        yield icon
