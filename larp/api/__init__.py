"""The API under /api/v1/, a module per subject. Rules belong to the services that it calls."""
