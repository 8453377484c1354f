"""What a teacher takes away from a class room."""

import pandas as pd

from regression_ui.downloads.exports import safe_csv
from regression_ui.model.classroom.room import Room, ranks


def guesses_csv(room: Room) -> bytes:
    """`student` is the same number in every round, whatever the nickname."""
    rows = []
    for number, name in enumerate(room.state.rounds, start=1):
        guesses = {guess.seat: guess for guess in room.guesses_in(number)}
        by_squared, by_absolute = (ranks(list(guesses.values()), loss) for loss in ("squared", "absolute"))
        for seat, rank in by_squared.items():
            guess = guesses[seat]
            scores = [guess.squared, rank, guess.absolute, by_absolute[seat]]
            played_on = f"{name} (χ²)" if number in room.state.weighted_rounds else name
            rows.append([number, played_on, guess.nickname, guess.line.alpha, guess.line.beta, *scores, seat])
    ssr = f"{room.notation.ssr} or χ²" if room.state.weighted_rounds else room.notation.ssr
    scored = [ssr, f"rank by {ssr}", "absolute error", "rank by absolute error"]
    return safe_csv(
        pd.DataFrame(rows, columns=["round", "data", "nickname", "alpha", "beta", *scored, "student"])
    )


def measurements_csv(room: Room) -> bytes:
    titles = [quantity.axis.title for quantity in room.state.quantities or ()]
    rows = [[pair.x, pair.y, "yes" if pair.left_out else "no"] for pair in room.pairs.values()]
    return safe_csv(pd.DataFrame(rows, columns=[*titles, "left out"]))
