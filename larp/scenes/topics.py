"""The live topics of the scenes."""

from uuid import UUID

# Anything has happened in any scene.
SCENES = "scenes"
# Anyone's traits or lasting harm have changed.
TRAITS = "traits"


def scene_topic(scene_id: UUID) -> str:
    return f"{SCENES}-{scene_id.hex}"
