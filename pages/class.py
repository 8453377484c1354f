"""A class round. Students arrive by a link that `navigation` sends to their own screen."""

from regression_ui import header
from regression_ui.classroom import teacher

teacher.show(header.show("Everyone’s line", needs_line=False))
