"""Passes input to the controller, and draws its scene."""
