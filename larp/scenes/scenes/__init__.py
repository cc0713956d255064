"""Refereed scenes: one mechanism, for every dice system in `larp.base.tabletop`."""
