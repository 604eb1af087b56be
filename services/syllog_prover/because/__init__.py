"""A verdict's reasons as plain sentences, in the user's own words."""
