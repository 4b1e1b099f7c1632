"""The targets for paging."""

from collections.abc import Callable
from functools import cache, partial
from tempfile import TemporaryDirectory

from comparison import Target, at_most
from programs import BUILD, Report, flag_words, report_of, throng

MIB = 1 << 20
SLACK = 64 * MIB
SMALL_CAP = 32 * MIB


def walk(**cap: object) -> Report:
    return throng("random-walk", size="8192x8192", agents=50_000_000, steps=10, **cap)


def life(**cap: object) -> Report:
    return throng("life", size="8192x8192", steps=10, **cap)


def mail_pile(**flags: object) -> Report:
    return report_of(BUILD / "bench/mail_pile", *flag_words(**flags))


class Workload:
    """Keeps the peak of every run, so that a target of memory can use those made for time."""

    def __init__(self, run: Callable[[], Report]) -> None:
        self.run = run
        self.peaks: list[int] = []

    def seconds(self) -> float:
        report = self.run()
        self.peaks.append(report.peak_rss_bytes)
        return report.seconds

    def peak_bytes(self) -> int:
        if not self.peaks:
            self.seconds()
        return max(self.peaks)


def within_cap(
    name: str,
    summary: str,
    peak_bytes: Callable[[], int],
    cap: Callable[[], int],
    needs: tuple[str, ...] = (),
) -> Target:
    return Target(
        name=name,
        summary=f"peak bytes of {summary}",
        unit="B",
        ours=peak_bytes,
        yardstick_name="cap + 64 MiB",
        yardstick=lambda: cap() + SLACK,
        bound=at_most(1),
        repeats=1,
        needs=needs,
    )


def capped(name: str, run: Callable[..., Report], fixed_cap: int | None = None) -> list[Target]:
    """Without a fixed cap, it is a tenth of the uncapped peak."""
    uncapped = Workload(run)
    cap = cache(lambda: fixed_cap or uncapped.peak_bytes() // 10)
    paged = Workload(lambda: run(**{"max-memory": cap()}))
    return [
        Target(
            name=f"paged-{name}",
            summary="time of a model at 8192x8192 under a cap on memory",
            unit="s",
            ours=paged.seconds,
            yardstick_name="no cap",
            yardstick=uncapped.seconds,
            bound=at_most(3),
            repeats=3,
        ),
        within_cap(f"paged-{name}-memory", "those runs", paged.peak_bytes, cap),
    ]


def piled(name: str, summary: str, run: Callable[..., Report], **flags: object) -> Target:
    return within_cap(
        f"mail-{name}",
        summary,
        lambda: run(**flags, **{"max-memory": SMALL_CAP}).peak_rss_bytes,
        lambda: SMALL_CAP,
        needs=("mail_pile",),
    )


def saved_and_resumed(**flags: object) -> Report:
    """The one of the two runs that has the higher peak."""
    with TemporaryDirectory(dir=BUILD) as folder:
        runs = [
            mail_pile(steps=1, checkpoint=folder, **flags),
            mail_pile(steps=2, resume=folder, **flags),
        ]
    return max(runs, key=lambda report: report.peak_rss_bytes)


def phold(**flags: object) -> Report:
    return throng("phold", events=1, **flags)


def idle_cap(
    name: str, run: Callable[..., Report], bound: float, repeats: int, needs: tuple[str, ...] = ()
) -> Target:
    caps = {"max-memory": "16G", "max-live": 10**10}
    return Target(
        name=f"idle-cap-{name}",
        summary="time of a model under caps that it never reaches",
        unit="s",
        ours=lambda: run(**caps).seconds,
        yardstick_name="no cap",
        yardstick=lambda: run().seconds,
        bound=at_most(bound),
        repeats=repeats,
        needs=needs,
    )


PARKING_TARGETS = [
    *capped("walk", walk, 256 * MIB),
    *capped("tenth", walk),
    *capped("life", life),
    piled("delayed", "3 million delayed notes to one actor", mail_pile, delay=2, steps=2),
    piled("shuffled", "the same undelayed, and ranked", mail_pile, scheduler="shuffled", steps=1),
    piled("saved", "the delayed notes, saved and resumed", saved_and_resumed, delay=2),
    piled("days", "a note for each of a million steps", mail_pile, senders=1, days=10**6, steps=10),
    piled("scattered", "phold with 16 million actors", phold, actors=16_000_000, steps=3),
    idle_cap("walk", partial(throng, "random-walk"), 1.03, repeats=21),
    idle_cap("life", partial(throng, "life"), 1.03, repeats=21),
    # A guard against work in each step that grows with the calendar.
    idle_cap(
        "calendar", partial(mail_pile, senders=1, days=200_000), 3, repeats=5, needs=("mail_pile",)
    ),
]
