"""The kinds of harm, the faculties that each limits, and ready wording for every rank."""

from larp.base.tabletop.fields import Option

FACULTIES = {
    "physical": ("arms", "legs", "senses", "breath"),
    "social": ("temper", "trust", "reputation", "duty"),
    "spiritual": ("hope", "courage", "focus", "faith"),
}
KIND_OPTIONS = tuple(Option(kind, kind.capitalize()) for kind in FACULTIES)
TREATMENTS = {"physical": "surgery", "social": "counsel", "spiritual": "rites"}

RANKS = {1: "Minor", 2: "Serious", 3: "Grave", 4: "Crippling"}
# What acting out each rank means, until an Imbalance has its own wording.
RANK_MEANINGS = {
    1: "One faculty is awkward.",
    2: "One faculty cannot be used.",
    3: "It rules most choices.",
    4: "Helpless without aid.",
}
# A name and a way to act it out, from Minor to Crippling.
READY_WORDING = {
    "arms": (
        ("Wrenched shoulder", "Lifting and gripping are slow and clumsy."),
        ("Broken arm", "Everything must be done one-handed."),
        ("Mangled arm", "Guarding it from every jolt comes before all else."),
        ("Shattered arms", "Nothing can be held without aid."),
    ),
    "legs": (
        ("A limp", "Slow on stairs, and last in any chase."),
        ("Broken leg", "No running, and no standing without a prop."),
        ("Crushed knee", "Every step has to be planned."),
        ("Shattered legs", "Must be carried."),
    ),
    "senses": (
        ("Ringing ears", "Misses quiet words and small signs."),
        ("Deafened", "Hears nothing, and must be shown."),
        ("Reeling and half blind", "Keeps to walls, friends and known ground."),
        ("Lost in the dark", "Must be led everywhere."),
    ),
    "breath": (
        ("Winded", "Has to pause after any effort."),
        ("No breath to spare", "Can neither run nor shout."),
        ("Cracked ribs", "Avoids all that needs a deep breath."),
        ("Pierced lung", "Cannot rise without aid."),
    ),
    "temper": (
        ("Short temper", "Snaps at small things."),
        ("Rises to every bait", "Cannot let a slight pass."),
        ("Ruled by rage", "Picks the quarrel over almost any other course."),
        ("Blind fury", "Must be held back by others."),
    ),
    "trust": (
        ("Wary", "Checks what friends say."),
        ("Takes no one's word", "Accepts no promise and no help."),
        ("Sees plots everywhere", "Plans around being betrayed."),
        ("Trusts no living soul", "Will not eat or sleep uncoaxed."),
    ),
    "reputation": (
        ("Whispered about", "Is ill at ease in company."),
        ("Believed by no one", "Cannot trade on their name or rank."),
        ("Disgraced", "Shuns any place where they are known."),
        ("Outcast", "Needs another to speak for them."),
    ),
    "duty": (
        ("Eager to please", "Finds it hard to say no."),
        ("Cannot refuse an order", "Obeys, even against good sense."),
        ("Lives only to serve", "Puts their charge before food, friends and safety."),
        ("No will left", "Does nothing until told to."),
    ),
    "hope": (
        ("Despondent", "Is slow to begin anything."),
        ("Expects only failure", "Makes no plans, and backs none."),
        ("Deep despair", "Gives up at the first setback."),
        ("Utterly hopeless", "Must be fed and roused by others."),
    ),
    "courage": (
        ("Jumpy", "Flinches, and hangs back."),
        ("Cannot face danger", "Never goes toward a threat."),
        ("Haunted by dread", "Chooses whatever seems safest."),
        ("Frozen with terror", "Cannot move unless led."),
    ),
    "focus": (
        ("Distracted", "Loses the thread of talk and tasks."),
        ("Cannot concentrate", "Finishes nothing that takes care."),
        ("Lost in visions", "Acts on things that are not there."),
        ("Mind adrift", "Must be watched at all times."),
    ),
    "faith": (
        ("Nagging doubt", "Falters over prayers and oaths."),
        ("Cannot pray", "Takes no part in any rite."),
        ("Forsaken", "Reads every event as a judgement."),
        ("Hollowed out", "Cares for nothing unprompted."),
    ),
}


def rank_of(aggravation: int) -> int:
    return min(max(aggravation, 0) // 10, max(RANKS))
