"""The commands in a `console` block, and whether what they print is what the block shows."""

import re
from dataclasses import dataclass

from page import Block, line_of

PROMPT = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)

# What a run's summary says of the machine and not of the model.
MACHINE_FIGURES = re.compile(r"\d+ threads?$|(?<=^  time  ).*|(?<=^  peak memory).*", re.MULTILINE)


@dataclass
class Command:
    line: int
    text: str
    shown: str = ""

    def shows(self, printed: str) -> bool:
        """A line `...` stands for any lines, and a command that shows nothing may print anything."""
        lines = MACHINE_FIGURES.sub("", self.shown or "...\n").splitlines(keepends=True)
        pattern = "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)
        ended = printed.removesuffix("\n") + "\n"
        return re.fullmatch(pattern, MACHINE_FIGURES.sub("", ended)) is not None


def commands_of(block: Block) -> list[Command]:
    return [
        Command(block.line + line_of(block.text, each.start()) - 1, each["command"], each["shown"])
        for each in PROMPT.finditer(block.text)
    ]
