"""Everything that can be done in a Mage Blade scene."""
