"""Every page and API route, timed on the demo and again after five years of play."""
