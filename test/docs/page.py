"""A page of the manual, taken apart into its prose and its fenced blocks."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^```(?P<info>[^\n]*)\n(?P<text>.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    line: int  # That of its text, below the fence.
    language: str
    options: dict[str, str]  # The NAME=VALUE words after the language, which a reader does not see.
    text: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text()
        self.prose = FENCE.sub(lambda block: "\n" * block[0].count("\n"), text)
        self.blocks = []
        for match in FENCE.finditer(text):
            language, *words = match["info"].split() or [""]
            options = dict(word.partition("=")[::2] for word in words)
            line = line_of(text, match.start("text"))
            self.blocks.append(Block(line, language, options, match["text"]))

    def fault(self, line: int, cause: str) -> str:
        return f"{self.path}:{line}: {cause}"


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
