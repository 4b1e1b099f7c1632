"""The commands of a page must run, in one shell and in order, and print what the page shows."""

import os
import re
import shlex
import signal
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from page import Block, Page
from transcripts import Command, commands_of

# What a block may say that it needs, and a test cannot give. See docs/developing.md.
NEEDS = {"browser", "data", "hosts", "packages", "time"}
DEADLINE_SECONDS = 240


def lay_out(folder: Path, checkout: Path, build: Path) -> None:
    """Makes a folder look like a checkout that has been built."""
    (folder / "build").symlink_to(build)
    (folder / "config").symlink_to(checkout / "config")
    # The real one would reconfigure the build that is being tested.
    script = folder / "scripts/run"
    script.parent.mkdir()
    script.write_text('#!/bin/sh\nexec throng run "$@"\n')
    script.chmod(0o755)


def run(commands: list[Command], compiler: str, checkout: Path, build: Path) -> list[list[str]]:
    """Gives what each command printed and its exit status, as far as the shell got."""
    mark = r"""_status=$?; printf '\0%d\1' $_status; (exit $_status)"""
    script = "set -o pipefail\n" + "".join(f"{each.text}\n{mark}\n" for each in commands)
    with TemporaryDirectory() as home, open(f"{home}/.printed", "w+") as printed:
        lay_out(Path(home), checkout, build)
        environment = {"HOME": home, "PATH": f"{build}:{os.environ['PATH']}", "CXX": compiler}
        shell = subprocess.Popen(["bash", "-c", script], cwd=home, env=environment,
                                 stdin=subprocess.DEVNULL, stdout=printed, stderr=printed,
                                 start_new_session=True)
        try:
            with suppress(subprocess.TimeoutExpired):
                shell.wait(DEADLINE_SECONDS)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
        printed.seek(0)
        return [outcome.split("\0") for outcome in printed.read().split("\1")[:-1]]


def check_flags(page: Page, block: Block, build: Path) -> Iterator[str]:
    """A command that is not run must at least name a model and flags that exist."""
    for command in commands_of(block):
        if call := re.search(r"throng (run|sweep|plan) (\w\S*)(.*)", command.text, re.DOTALL):
            helps = [[build / "throng", verb, call[2], "--help"] for verb in {"run", call[1]}]
            known = "".join(subprocess.check_output(each, text=True) for each in helps).split()
            for flag in re.findall(r"--[\w-]+", call[3]):
                if flag not in known:
                    yield page.fault(command.line, f"there is no flag {flag}")


def check_commands(page: Page, compiler: str, checkout: Path, build: Path) -> Iterator[str]:
    commands = []
    for block in page.blocks:
        if name := block.options.get("file"):
            commands.append(Command(block.line, f"printf %s {shlex.quote(block.text)} >>{name}"))
        elif block.language in ("cpp", "text"):
            continue
        elif block.language != "console" or not block.text.startswith("$ "):
            yield page.fault(block.line, "nothing checks this block; see docs/developing.md")
        elif not block.options:
            commands += commands_of(block)
        elif block.options.get("needs") in NEEDS:
            yield from check_flags(page, block, build)
        else:
            yield page.fault(block.line, f"a block may need only one of {sorted(NEEDS)}")

    outcomes = run(commands, compiler, checkout, build)
    next_texts = [each.text for each in commands[1:]] + [""]
    for command, next_text, (printed, status) in zip(commands, next_texts, outcomes):
        if status != "0" and next_text != "echo $?":
            yield page.fault(command.line, f"the exit status is {status}, after:\n{printed}")
        elif not command.shows(printed):
            yield page.fault(command.line, f"the command prints:\n{printed}")
    if len(outcomes) < len(commands):
        yield page.fault(commands[len(outcomes)].line, "the shell did not get past this command")
