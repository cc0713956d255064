"""The sheet on a phone that may be out of range."""
