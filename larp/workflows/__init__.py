"""What spans apps: founding a campaign, the roster, the sheet and the demo."""
