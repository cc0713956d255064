"""Mage Blade, Ripples and Cortex. They need no Django."""
