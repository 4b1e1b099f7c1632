"""The C++ listings of a page, joined in order, must compile."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from page import Page


def check_listings(page: Page, compiler: str, build: Path) -> Iterator[str]:
    listings = [block for block in page.blocks if block.language == "cpp"]
    unit = "".join(f'#line {block.line} "{page.path}"\n{block.text}' for block in listings)
    command = [compiler, "-std=c++20", "-fsyntax-only", f"-I{build}/include", "-x", "c++", "-"]
    if subprocess.run(command, input=unit, text=True).returncode != 0:
        yield page.fault(listings[0].line, "the listings do not compile")
