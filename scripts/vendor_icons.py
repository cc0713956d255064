"""Rebuild the icon sprites and their credits from the npm package @iconify-json/game-icons.

In a scratch folder, run `npm pack @iconify-json/game-icons@1.2.4` and unpack the archive. Then:

    python -m scripts.vendor_icons SCRATCH/package
"""

import argparse
import json
from pathlib import Path

from larp.campaign.formulas.icons import FORMULA_ICONS, MORE_ICONS

ROOT = Path(__file__).resolve().parent.parent
VENDOR = ROOT / "static" / "vendor" / "game-icons"
SOURCE = "https://github.com/game-icons/icons"
LICENCE = "https://creativecommons.org/licenses/by/3.0/"

# Pages ask for these by purpose, so that a drawing can change without touching a template.
INTERFACE = {
    "wizard": "pointy-hat",
    "pawn": "chess-pawn",
    "bones": "domino-tiles",
    "fatigue": "night-sleep",
    "mana": "drop",
    "grimoire": "spell-book",
    "duel": "crossed-swords",
    "characters": "cowled",
    "event": "campfire",
    "staff": "quill-ink",
    "key": "skeleton-key",
    "candle": "candle-light",
    "pool": "swap-bag",
    "summon": "magic-swirl",
    "scene": "drama-masks",
    "more": "hamburger-menu",
}
# A sprite of their own, so that a phone's first load of its sheet does not pay for them.
MENU = {
    "award": "present",
    "backups": "locked-chest",
    "cabals": "dark-squad",
    "downtime": "envelope",
    "export": "save-arrow",
    "harm": "bandage-roll",
    "import": "archive-register",
    "lab": "scales",
    "log": "magnifying-glass",
    "npcs": "minions",
    "odds": "rolling-dices",
    "people": "three-friends",
    "practice": "target-dummy",
    "print": "papers",
    "refused": "hazard-sign",
    "rituals": "rune-stone",
    "settings": "cog",
    "tallies": "abacus",
    "tavern": "beer-stein",
    "traditions": "scroll-unfurled",
    "workshop": "anvil-impact",
}

# The package names no authors; SOURCE has a folder for each. Two authors may use the same
# name (horse-head), so compare the drawings before adding one.
ICONS_BY_AUTHOR = {
    "Delapouite": """
        abacus archive-register bear-head black-knight-helm camel-head centaur cricket djinn
        domino-tiles eagle-head feline gargoyle giant-squid greek-sphinx griffin-symbol
        hamburger-menu mammoth mermaid metal-golem-head mimic-chest night-sleep ogre present
        rabbit ram-profile rat rock-golem rolling-dices save-arrow slime spartan-helmet
        spell-book spiked-dragon-head three-friends trebuchet trojan-horse unicorn
    """,
    "Lorc": """
        angel-outfit anvil-impact bandage-roll beer-stein bowman campfire candle-light
        candlebright centipede cog cowled crab crossed-swords dark-squad drama-masks drop
        eagle-emblem envelope evil-bat fairy fox-head frog ghost grim-reaper hanging-spider
        harpy hazard-sign horse-head hound hydra ifrit imp-laugh lion lizardman locked-chest
        magic-swirl magnifying-glass minions minotaur oak owl papers pointy-hat quill-ink raven
        robot-golem rune-stone salamander scales scarab-beetle scarecrow scorpion-tail
        scroll-unfurled sea-serpent skeleton-key snake stag-head stone-tower swap-bag
        target-dummy tornado turtle wasp-sting werewolf wolf-head wyvern
    """,
    "Skoll": "chess-pawn pegasus skeleton",
}
AUTHORS = {icon: author for author, icons in ICONS_BY_AUTHOR.items() for icon in icons.split()}


def wanted_symbols() -> dict[str, str]:
    """Map each symbol id of the sprites to the name of its icon in the package."""
    icons = sorted(FORMULA_ICONS.keys() - INTERFACE.keys())
    return INTERFACE | MENU | {icon: icon for icon in icons}


def render_sprite(symbols: dict[str, str], drawings: dict[str, str]) -> str:
    authors = ", ".join(sorted({AUTHORS[icon] for icon in symbols.values()}))
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg">',
        f"<!-- Icons made by {authors}, from https://game-icons.net. CC BY 3.0: {LICENCE} -->",
        *(
            f'<symbol id="{symbol}" viewBox="0 0 512 512">{drawings[icon]}</symbol>'
            for symbol, icon in symbols.items()
        ),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def render_index(symbols: dict[str, str]) -> str:
    """Tells scripts which icons are in the second sprite."""
    return (
        "// Written by scripts/vendor_icons.py.\n"
        'export const moreSprite = new URL("more.svg", import.meta.url).pathname;\n'
        f"export const moreIcons = new Set({json.dumps(list(symbols))});\n"
    )


def render_credits(symbols: dict[str, str], version: str) -> str:
    lines = [
        "# Icon credits",
        "",
        "The icons in this folder are from [game-icons.net](https://game-icons.net), under the",
        f"[Creative Commons Attribution 3.0 licence]({LICENCE}).",
        f"Each author has a folder in [game-icons/icons]({SOURCE}).",
        "",
        f"The drawings are those of the npm package `@iconify-json/game-icons` {version}, which",
        "removes the background and takes the colour of the text. We gather them into sprites",
        "and rename some. `scripts/vendor_icons.py` writes the sprites and this page.",
        "",
        "|Symbol|Original name|Made by|",
        "|-|-|-|",
        *(f"|`{symbol}`|{icon}|{AUTHORS[icon]}|" for symbol, icon in symbols.items()),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("package", type=Path, help="the unpacked npm package")
    package = parser.parse_args().package
    try:
        icons = json.loads((package / "icons.json").read_bytes())["icons"]
        version = json.loads((package / "package.json").read_bytes())["version"]
    except OSError as error:
        parser.error(f"cannot read {error.filename}")

    symbols = wanted_symbols()
    if unknown := set(symbols.values()) - icons.keys():
        parser.error(f"the package has no icon named {', '.join(sorted(unknown))}")
    if uncredited := set(symbols.values()) - AUTHORS.keys():
        parser.error(f"add the author of {', '.join(sorted(uncredited))} to ICONS_BY_AUTHOR")

    drawings = {name: icon["body"] for name, icon in icons.items()}
    apart = {*MORE_ICONS, *MENU}
    usual = {symbol: icon for symbol, icon in symbols.items() if symbol not in apart}
    more = {symbol: icon for symbol, icon in symbols.items() if symbol in MORE_ICONS}
    files = {
        "icons.svg": render_sprite(usual, drawings),
        "more.svg": render_sprite(more, drawings),
        "menu.svg": render_sprite(MENU, drawings),
        "more.js": render_index(more),
        "CREDITS.md": render_credits(symbols, version),
    }
    for name, text in files.items():
        (VENDOR / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
