"""Which dice systems a campaign plays, and each character's traits and lasting harm in them."""
