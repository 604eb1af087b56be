"""From a composed term, with its markers, to a first-order formula."""
