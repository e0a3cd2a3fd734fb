"""Slide decks made from lessons. `command.make_slides` is the way in."""
