"""The targets for the viewer."""

import json
import subprocess
import time
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from comparison import Target, at_least, under
from programs import RUNNER, Report, run_words, throng

LIFE: dict[str, object] = {"size": "4096x4096", "steps": 100}
FRAMES_A_SECOND = 10


def take_frames(address: str) -> float:
    """As the page does: frames of a million samples, and the status. Returns how many a second."""
    site = urlsplit(address)
    server = HTTPConnection(site.netloc)
    times: list[float] = []
    start = time.perf_counter()
    try:
        while True:
            for path in ("api/frame?width=1024&height=1024", "api/status"):
                server.request("GET", site.path + path)
                answer = server.getresponse()
                answer.read()
                if answer.status != 200:
                    raise HTTPException
            times.append(time.perf_counter())
            time.sleep(max(0.0, start + len(times) / FRAMES_A_SECOND - times[-1]))
    except (HTTPException, ConnectionError):  # The run has ended.
        return (len(times) - 1) / (times[-1] - times[0])


def watched(has_client: bool, **flags: object) -> tuple[Report, float]:
    words = [str(RUNNER), *run_words("life", view=True, **LIFE, **flags)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr is not None and run.stdout is not None
        address = run.stderr.readline().split()[-1]
        rate = take_frames(address) if has_client else 0.0
        return Report.of(json.loads(run.stdout.read())), rate


def slowdown(name: str, summary: str, has_client: bool, bound: float, **flags: object) -> Target:
    return Target(
        name=name,
        summary=f"life at 4096x4096 {summary}",
        unit="s",
        ours=lambda: watched(has_client, **flags)[0].seconds,
        yardstick_name="no viewer",
        yardstick=lambda: throng("life", **LIFE, **flags).seconds,
        bound=under(bound),
        repeats=9,
    )


VIEWER_TARGETS = [
    slowdown("view", "with a client that takes 10 frames a second", True, 1.1),
    slowdown("view-spaces", "likewise, on two spaces", True, 1.1, spaces=2),
    slowdown("view-idle", "with no client", False, 1.01),
    Target(
        name="view-rate",
        summary="the frames a second that such a client gets",
        unit="/s",
        ours=lambda: watched(True)[1],
        yardstick_name="asked for",
        yardstick=lambda: FRAMES_A_SECOND,
        bound=at_least(0.98),
        repeats=3,
    ),
]
