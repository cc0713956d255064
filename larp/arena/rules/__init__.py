"""The arena: a skirmish on hexes, under the Bogle rules or the Classic ones."""
