"""Long work, which runs in worker processes so that it holds up no other request."""
