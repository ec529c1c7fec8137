"""Stands in for the Hermes package of this name while the plugin is checked."""
