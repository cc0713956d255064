"""Handing a request to a worker process, and following it from a page or a script."""
