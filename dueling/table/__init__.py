"""What a board shows and does, with no Django. The server and a referee's phone both run it."""
