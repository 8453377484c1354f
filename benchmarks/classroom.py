"""A class of students, each on a real connection to a server on loopback, for a fixed time."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks import harness
from benchmarks.client import visiting
from benchmarks.measure import report, slower

STUDENTS = 40
ACTIONS = 12
ACTION_SECONDS, POLL_SECONDS = 5, 2


def run() -> None:
    with harness.lab() as server:
        alone, _ = _round(server.url, 1)
        together, locked = _round(server.url, STUDENTS)
    slower(
        f"95th-percentile reply: {STUDENTS} students, each acting every 5 s, against one", together, alone, 3
    )
    report("Guesses that reached the teacher", f"{locked} of {STUDENTS}", "all", locked == STUDENTS)


def _round(url: str, students: int) -> tuple[float, int]:
    with visiting(url, "/class") as teacher, ThreadPoolExecutor(students) as pool:
        teacher.press("Start a round on this data")
        code = re.findall(r'room-code">(\w+)', teacher.text)[0]
        playing = [pool.submit(_student, url, code, seed) for seed in range(students)]
        while not all(student.done() for student in playing):
            teacher.poll()
            time.sleep(1)
        teacher.rerun()
        replies = [reply for student in playing for reply in student.result()]
        return float(np.percentile(replies, 95)), int(re.findall(r"(\d+) of \d+ locked", teacher.text)[0])


def _student(url: str, code: str, seed: int) -> list[float]:
    """Moves the line, polls as a browser does, and locks in as the last action."""
    chance, replies = random.Random(seed), []
    time.sleep(chance.uniform(0, ACTION_SECONDS))
    with visiting(url, f"/class?join={code}") as student:
        start, end = time.monotonic(), ACTIONS * ACTION_SECONDS
        events = [(at, True) for at in range(ACTION_SECONDS, end + 1, ACTION_SECONDS)]
        for at, is_action in sorted(events + [(at, False) for at in range(1, end, POLL_SECONDS)]):
            time.sleep(max(0, start + at + chance.uniform(0, 0.5) - time.monotonic()))
            if not is_action:
                student.poll()
            elif at < end:
                replies.append(student.move_line(chance.uniform(0, 500), chance.uniform(30, 90)))
            else:
                replies.append(student.press("Lock in my guess"))
    return replies
