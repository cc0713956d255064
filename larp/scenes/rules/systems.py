from collections.abc import Mapping
from typing import Any

from larp.scenes.rules.cortex.system import Cortex
from larp.scenes.rules.mage_blade.system import MageBlade
from larp.scenes.rules.ripples.system import Ripples
from larp.scenes.rules.system import System

_ALL: list[System[Any, Any]] = [MageBlade(), Ripples(), Cortex()]
SYSTEMS: Mapping[str, System[Any, Any]] = {system.key: system for system in _ALL}
