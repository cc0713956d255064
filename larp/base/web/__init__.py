"""Helpers for any page: paging, charts, edit forms, drafts and second taps."""
