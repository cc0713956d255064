"""Designing a movement by marks on a diagram, and trying it on a board."""
