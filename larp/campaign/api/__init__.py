"""What every endpoint of a campaign shares."""
