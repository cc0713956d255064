"""Every running duel at a glance."""
