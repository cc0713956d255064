"""Mage Blade: a d20 under a target number, with fights in passes."""
