"""Characters, and who may see what of them."""
