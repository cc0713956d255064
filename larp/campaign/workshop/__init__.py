"""The designer, in which a summon's movement is drawn."""
