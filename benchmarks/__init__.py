"""Measurements of speed, memory and accuracy. Run them with `python tasks.py bench`."""
