from collections.abc import Mapping
from typing import Any

from larp.tabletop.cortex.system import Cortex
from larp.tabletop.mage_blade.system import MageBlade
from larp.tabletop.ripples.system import Ripples
from larp.tabletop.system import System

_ALL: list[System[Any, Any]] = [MageBlade(), Ripples(), Cortex()]
SYSTEMS: Mapping[str, System[Any, Any]] = {system.key: system for system in _ALL}
