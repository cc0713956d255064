"""Every move of a Cortex scene."""
