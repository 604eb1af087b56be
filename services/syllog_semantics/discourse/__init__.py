"""From a problem's readings to its logic: pronouns, ellipsis, time and standards of comparison."""
