"""Turns Universal Dependencies into CCG derivations."""
