"""A lecture hall on the CO₂ data, each student on a real connection to a server on loopback.

A drag sends nothing, so while students drag the server hears only their pings and the teacher's page.
"""

import contextlib
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import psutil

from benchmarks import harness
from benchmarks.client import Phone, Visitor, visiting
from benchmarks.measure import report

STUDENTS = 200
_LONE_STUDENTS = 20
_DRAG_SECONDS = 10
_LOCK_IN_SECONDS = 5


@dataclass(frozen=True)
class Round:
    lock_ins: list[float]
    counted: int
    cores: tuple[float, float]
    """The server's share of one core while students drag, and while they lock in."""
    reveal: float


def run() -> None:
    with harness.lab() as server:
        alone, together = _alone(server), _together(server)
    ours, theirs = (float(np.percentile(times, 95)) for times in (together.lock_ins, alone))
    work = f"Lock-in, 95th percentile: {STUDENTS} students on CO₂ within {_LOCK_IN_SECONDS} s, against one"
    measured = f"{ours / theirs:.1f}× ({ours * 1000:.1f} ms against {theirs * 1000:.1f} ms)"
    report(work, measured)
    counted = together.counted
    report("Guesses that reached the teacher", f"{counted} of {STUDENTS}")
    measured = " and ".join(f"{share:.0%}" for share in together.cores)
    work = "The server's share of one core, while they drag and while they lock in"
    report(work, measured)
    work = f"The reveal, from the teacher's press to the last of {STUDENTS} students"
    report(work, f"{together.reveal:.2f} s")


def _start(teacher: Visitor) -> str:
    teacher.introduce()
    teacher.press("Start a round on this data")
    return str(re.findall(r'room-code">(\w+)', teacher.text)[0])


def _alone(server: harness.Server) -> list[float]:
    times = []
    with visiting(server.url, "/class?v=2&data=co2") as teacher:
        code = _start(teacher)
        for _ in range(_LONE_STUDENTS + 1):
            with Phone(server.url, code) as phone:
                time.sleep(0.1)
                times.append(phone.lock_in(310, 1.3))
    return times[1:]


def _together(server: harness.Server) -> Round:
    process, all_in = psutil.Process(server.process.pid), threading.Barrier(STUDENTS + 1)

    def play(phone: Phone, seed: int) -> tuple[float, float]:
        chance = random.Random(seed)
        _sleep_until(began + chance.uniform(0, _DRAG_SECONDS))
        phone.ping()
        _sleep_until(began + _DRAG_SECONDS + chance.uniform(0, _LOCK_IN_SECONDS))
        seconds = phone.lock_in(chance.gauss(310, 5), chance.gauss(1.3, 0.2))
        all_in.wait(60)
        while phone.status["phase"] != "revealed":
            phone.hear()
        return seconds, time.monotonic()

    with (
        ThreadPoolExecutor(STUDENTS) as pool,
        visiting(server.url, "/class?v=2&data=co2") as teacher,
        contextlib.ExitStack() as stack,
    ):
        code = _start(teacher)
        phones = [stack.enter_context(Phone(server.url, code)) for _ in range(STUDENTS)]
        began, cores = time.monotonic(), []
        playing = [pool.submit(play, phone, seed) for seed, phone in enumerate(phones)]
        process.cpu_percent()
        for second in range(1, _DRAG_SECONDS + _LOCK_IN_SECONDS + 1):
            teacher.poll()
            _sleep_until(began + second)
            if second in (_DRAG_SECONDS, _DRAG_SECONDS + _LOCK_IN_SECONDS):
                cores.append(process.cpu_percent() / 100)
        all_in.wait(60)
        teacher.rerun()
        counted = int(re.findall(r"(\d+) of \d+ locked", teacher.text)[0])
        teacher.press("Show the guesses")
        time.sleep(1)
        pressed = time.monotonic()
        teacher.press("Reveal least squares")
        lock_ins, heard = zip(*(student.result() for student in playing), strict=True)
    return Round(list(lock_ins), counted, (cores[0], cores[1]), max(heard) - pressed)


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))
