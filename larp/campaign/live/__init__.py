"""Live updates, served outside Django's handler so that an open stream holds no thread."""
