"""What characters collect for the arena: Bogles, runes and Classic fighters."""
