"""Well-known pieces to start a design from."""

PRESETS = {
    "Knight": "N",
    "Cannon": "mRcpR",
    "Grasshopper": "gQ",
    "Nightrider": "NN",
    "Long leaper": "(4,0)",
    "Iron general": "fK",
    "Charging rook": "fsRbK",
    "Crab": "fbsN",
    "Pinwheel": "hrN",
    "Mao": "afsW",
    "Moa": "afsF",
    "Janggi elephant": "nZ",
    "Gryphon": "FyafsF",
    "Rhinoceros": "WyafsW",
    "Crooked bishop": "zB",
    "Crooked rook": "zR",
    "Rose": "qN",
    "Circular king": "qK",
}
