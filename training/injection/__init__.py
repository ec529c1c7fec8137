"""Trains the head that finds injections."""
