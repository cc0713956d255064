"""Asking the engine from the site. No search runs in a process that serves pages."""
