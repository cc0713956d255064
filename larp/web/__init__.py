"""The site's pages, a module per subject. Rules belong to the services that they call."""
