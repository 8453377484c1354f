"""The lessons that come with the lab. They speak to the learner, in the app and in a file alike."""

from typing import Any

from msgspec.structs import replace as changed

from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_ui.model.data.examples import EXAMPLES, SKEWED_FAN
from regression_ui.model.data.steps import Scale, Steps
from regression_ui.model.scene.schema import Example, Generated, Lesson, LessonStep, Page, Question, Version
from regression_ui.model.view import View

FIRST = "best-line"


def _example(key: str, **steps: Any) -> Version:
    return Version(Example(key), changed(EXAMPLES[key].steps, **steps))


_ICE_CREAM, _ENGEL = _example("ice-cream"), _example("engel")
_FAN = Version(Generated(SKEWED_FAN), Steps("x", "y"))
_ARCH = Version(
    Generated(
        Recipe(alpha=2, beta=3, curvature=-0.25, n=15, x_min=0, x_max=10, spacing="even", noise=1, seed=5)
    ),
    Steps("x", "y"),
)


def _step(
    page: Page,
    table: Version,
    text: str,
    question: Question | None = None,
    line: Line | None = None,
    **switches: Any,
) -> LessonStep:
    return LessonStep("step", page, table, View().changed(**switches), line, text, question)


def _choice(*choices: str, right: int) -> Question:
    return Question("choice", choices=choices, answer=choices[right])


def _number(expected: float, tolerance: float) -> Question:
    return Question("number", number=expected, tolerance=tolerance)


_BEST_LINE = [
    _step(
        "fit",
        _ICE_CREAM,
        "Each dot is one day at an ice-cream stall. Drag the ends of the line until it follows the dots.",
        Question("line", percent=50),
    ),
    _step(
        "fit",
        _ICE_CREAM,
        "Each miss is now a square. Make their total area as small as you can. "
        "Which costs more: one miss of 200, or two misses of 100?",
        _choice("One of 200", "Two of 100", "They cost the same", right=0),
        squares=True,
    ),
    _step(
        "fit",
        _ICE_CREAM,
        "One line has the smallest total of all: least squares. Press “Glide to least squares”, "
        "then try to beat it. What is its slope?",
        _number(64.4, 0.5),
        squares=True,
        answer=True,
    ),
    _step(
        "surfaces",
        _ICE_CREAM,
        "Every line is one place on this bowl, and its height is that line’s total. "
        "Drag your line, and watch the ball. Where is least squares?",
        _choice("On the rim", "At the bottom", "Halfway up", right=1),
    ),
    _step(
        "r_squared",
        _ICE_CREAM,
        "A flat line at the mean leaves large squares. R² is the share of their area that least squares "
        "removes. What is R² here, from 0 to 1?",
        _number(0.91, 0.01),
        about="ols",
    ),
    _step(
        "solution",
        _ICE_CREAM,
        "Now use the line. What sales does it predict for a day of 30 °C?",
        _number(1917, 20),
        part="predict",
        at=30,
    ),
    _step(
        "fit",
        _ICE_CREAM,
        "Drag a middle point far up, and put it back. Then do the same with the point at the far left. "
        "Which turns the line more?",
        _choice("The middle one", "The one at the far left", right=1),
        edit=True,
    ),
    _step(
        "fit",
        _example("anscombe-3"),
        "Another rule adds up the misses without squaring them: least absolute. "
        "Which line does the stray point pull further?",
        _choice("Least squares", "Least absolute", right=0),
        answer=True,
        lad=True,
    ),
]

_CHANGING_SPREAD = [
    _step(
        "solution",
        _ENGEL,
        "Engel asked households about their income and their spending on food. The slope has two "
        "intervals here: the usual, classical one in the table, and a robust one. Which is wider?",
        _choice("Classical", "Robust", right=1),
    ),
    _step(
        "residuals",
        _ENGEL,
        "These are the line’s misses. What do they do as income grows?",
        _choice("Stay alike", "Fan out", "Shrink", right=1),
    ),
    _step(
        "sampling",
        _FAN,
        "In this made-up world the true slope is known, and the spread is constant. "
        "Out of 100 classical 95% intervals, about how many hold the true slope?",
        _number(95, 2),
        errors="constant",
        draws=10_000,
    ),
    _step(
        "sampling",
        _FAN,
        "Now the spread grows with x. The slopes still centre on the truth. "
        "Out of 100 classical intervals, about how many hold it now?",
        _number(72, 3),
        draws=10_000,
    ),
    _step(
        "sampling",
        _FAN,
        "The same samples have wider robust (HC3) intervals. Out of 100, about how many of those hold it?",
        _number(92, 2),
        draws=10_000,
        method="hc3",
    ),
    _step(
        "residuals",
        _ENGEL,
        "Back to Engel, with three remedies. Which one leaves the slope as it was?",
        _choice("Robust errors", "Weights", "Logs", right=0),
        check="spread",
    ),
    _step(
        "residuals",
        _example("engel", x_scale=Scale("log"), y_scale=Scale("log")),
        "On log scales the spread is more even. What does the slope now say about richer households?",
        Question(
            "text", answer="Twice the income goes with only 81% more spent on food. That is Engel’s law."
        ),
        check="transform",
    ),
]

_DESCENT = [
    _step(
        "fit",
        _ICE_CREAM,
        "A model is one dot on the map. Drag the dot, and watch its line. "
        "Training is a search for the lowest place: find it by hand.",
        Question("line"),
        map=True,
        contours=True,
    ),
    _step(
        "surfaces",
        _ICE_CREAM,
        "Two losses make two bowls. Drag the line, and watch both balls. Which bowl is smooth?",
        _choice("Squared error", "Absolute error", right=0),
        both=True,
    ),
    _step(
        "surfaces",
        _ICE_CREAM,
        "Gradient descent keeps stepping downhill. Press “Step” a few times, then “Play”. Where is it slow?",
        _choice("Down the valley’s side", "Along the valley’s floor", right=1),
        surface="descent",
        start="zero",
        rate=0.001,
    ),
    _step(
        "surfaces",
        _ICE_CREAM,
        "To hurry it, the learning rate is now twice as large. Press “Play”. What happens to the loss?",
        _choice("It falls twice as fast", "It grows", right=1),
        surface="descent",
        start="zero",
        rate=0.002,
    ),
    _step(
        "surfaces",
        _ICE_CREAM,
        "With x standardised, the valley is round. Press “Play”. How many steps are enough now?",
        _number(21, 2),
        surface="descent",
        start="zero",
        standardise=True,
    ),
    _step(
        "curves",
        _ARCH,
        "A straight line underfits these points. Raise the “Degree”. Which one predicts unseen points best?",
        _number(2, 0),
        degree=1,
    ),
    _step(
        "curves",
        _ARCH,
        "Degree 10 passes close to every point. Why is its “Cross-validated miss” so large?",
        Question(
            "text",
            answer="It has bent to follow the noise, so it swings wildly wherever a point is left out.",
        ),
        degree=10,
    ),
]


def _lesson(
    key: str, title: str, steps: list[LessonStep], hides_sentences: bool = False
) -> tuple[str, Lesson]:
    named = (changed(step, id=f"{key}-{number}") for number, step in enumerate(steps, start=1))
    return key, Lesson(title, tuple(named), is_practice=True, hides_sentences=hides_sentences)


LESSONS = dict(
    [
        _lesson(FIRST, "Which line is best?", _BEST_LINE, hides_sentences=True),
        _lesson("changing-spread", "What does changing spread break?", _CHANGING_SPREAD),
        _lesson("descent", "Loss, descent and overfitting", _DESCENT),
    ]
)
