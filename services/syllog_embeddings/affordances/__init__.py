"""Which known object a new one is like, so that what is done with the one can be done with the other."""
