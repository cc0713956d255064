"""Who stood better, which actions were mistakes, and why. It needs no Django.

It reads both grimoires of the setup that it is given, so callers first cut that down to what the
reader may know.
"""
