"""What characters learn: the one mechanism behind formulas, rituals, spells and skills."""
