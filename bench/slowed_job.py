"""A job of two spaces, one of which gets a third of a core."""

import json
import os
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from programs import RUNNER, Report, credentials, output_of, run_words


@contextmanager
def running_on(core: int, *command: object) -> Iterator[None]:
    with subprocess.Popen([str(word) for word in ("taskset", "-c", core, *command)]) as process:
        try:
            yield
        finally:
            process.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def slowed_job(model: str, **flags: object) -> Report:
    """Each space has a core, and space 1 shares its own with two endless loops."""
    fast, slow = sorted(os.sched_getaffinity(0))[:2]
    with ExitStack() as stack:
        keys = stack.enter_context(credentials())
        meeting = f"127.0.0.1:{free_port()}"
        space = [RUNNER, *run_words(model, coordinator=meeting, credentials=keys, **flags)]
        for _ in range(2):
            stack.enter_context(running_on(slow, "sh", "-c", "while :; do :; done"))
        stack.enter_context(running_on(slow, *space))
        printed = output_of("taskset", "-c", fast, *space, "--rank", 0, "--spaces", 2)
    return Report.of(json.loads(printed))
