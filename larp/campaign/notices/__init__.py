"""What others did to a character, kept until their player has read it."""
