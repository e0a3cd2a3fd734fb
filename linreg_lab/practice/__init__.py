"""Exercises that name the mistake, hints, quiz questions and progress."""
