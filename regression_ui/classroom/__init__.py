"""A round in which a whole class guesses the line."""
