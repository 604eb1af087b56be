"""Words: their forms, and the one reader each of numbers, units, times and ids."""
