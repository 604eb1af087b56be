"""Answers to questions over sentences: one search finds all the things that fit."""
