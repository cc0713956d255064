"""The kinds of harm, the faculties that each limits, and ready wording for every rank."""

from larp.tabletop.fields import Option

FACULTIES = {
    "physical": ("arms", "legs", "senses", "breath"),
    "social": ("temper", "trust", "reputation", "duty"),
    "spiritual": ("hope", "courage", "focus", "faith"),
}
KIND_OPTIONS = tuple(Option(kind, kind.capitalize()) for kind in FACULTIES)
TREATMENTS = {"physical": "surgery", "social": "counsel", "spiritual": "rites"}

RANKS = {1: "Minor", 2: "Serious", 3: "Grave", 4: "Crippling"}
ACTING_OUT = {
    1: "Anything that needs your {faculty} is awkward.",
    2: "You cannot rely on your {faculty} at all.",
    3: "The harm to your {faculty} governs most of your choices.",
    4: "You are helpless without aid.",
}
# From Minor to Crippling.
NAMES = {
    "arms": ("Wrenched shoulder", "Broken arm", "Mangled arm", "Shattered arms"),
    "legs": ("A limp", "Broken leg", "Crushed knee", "Shattered legs"),
    "senses": ("Ringing ears", "Deafened", "Reeling and half blind", "Lost in the dark"),
    "breath": ("Winded", "No breath to run", "Cracked ribs", "Pierced lung"),
    "temper": ("Short temper", "Rises to every bait", "Ruled by rage", "Blind fury"),
    "trust": ("Wary", "Takes no one's word", "Sees plots everywhere", "Trusts no living soul"),
    "reputation": ("Whispered about", "Believed by no one", "Disgraced", "Outcast"),
    "duty": ("Eager to please", "Cannot refuse an order", "Lives only to serve", "No will left"),
    "hope": ("Despondent", "Expects only failure", "Deep despair", "Utterly hopeless"),
    "courage": ("Jumpy", "Cannot face danger", "Haunted by dread", "Frozen with terror"),
    "focus": ("Distracted", "Cannot concentrate", "Lost in visions", "Mind adrift"),
    "faith": ("Nagging doubt", "Cannot pray", "Forsaken", "Hollowed out"),
}


def rank_of(aggravation: int) -> int:
    return min(max(aggravation, 0) // 10, max(RANKS))
