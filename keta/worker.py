"""A worker process, as the supervisor starts it: `python -m keta.worker LANE NAME SUPERVISOR_PID`."""

import gc
import os
import signal
import sys
import threading
import time

from keta.startup import setup_django

# Pages come first, even with every core in use.
NICENESS = {"quick": 8, "medium": 9, "long": 10, "background": 12}


def exit_with(supervisor: int) -> None:
    """Leave no orphan, even if the supervisor is killed outright. Jobs are safe to cut short."""
    while os.getppid() == supervisor:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


def compile_kernels() -> None:
    """The first training after an install would spend its time on this, while its user waits."""
    import classifier

    things = ("desk", "chair", "lamp")
    examples = [(f"{thing} {size}", thing) for thing in things for size in range(6)]
    model = classifier.train(examples, language="en")
    model.classify(things)
    model.method.precedents_of(things, things)


def main(lane: str, name: str, supervisor: str) -> None:
    if os.name == "posix":
        os.nice(NICENESS[lane])
        threading.Thread(target=exit_with, args=[int(supervisor)], daemon=True).start()
    setup_django()
    from annotation.jobs.worker import Worker

    if lane == "medium":
        compile_kernels()
    # Jobs make millions of short-lived tuples, and each full collection would walk all that is loaded.
    gc.freeze()
    gc.set_threshold(100_000)
    Worker(name, lane).start()


if __name__ == "__main__":
    main(*sys.argv[1:])
