"""The database backend of a hosted site. Django looks for it in `base`."""
