"""The symbols for the intercept and the slope, and the name of the residuals' sum of squares."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    """`alpha` is the intercept and `beta` the slope. With `slope_first`, equations run as mx + c does."""

    alpha: str
    beta: str
    alpha_latex: str
    beta_latex: str
    slope_first: bool = False
    ssr: str = "SSR"

    @property
    def form(self) -> str:
        terms = [self.alpha, f"{self.beta}x"]
        return " + ".join(reversed(terms) if self.slope_first else terms)

    @property
    def residual_latex(self) -> str:
        terms = [self.alpha_latex, rf"{self.beta_latex}\,x"]
        return f"(y - {' - '.join(reversed(terms) if self.slope_first else terms)})"


NOTATIONS = {
    "greek": Notation("α", "β", r"\alpha", r"\beta"),
    "indexed": Notation("β₀", "β₁", r"\beta_0", r"\beta_1"),
    "latin": Notation("a", "b", "a", "b"),
    "mxc": Notation("c", "m", "c", "m", slope_first=True),
    "mxb": Notation("b", "m", "b", "m", slope_first=True),
}
