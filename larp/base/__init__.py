"""What every wing needs, and nothing that knows what a campaign is."""
