"""Links must lead to a file, and to a heading that it has."""

import re
from collections.abc import Iterator
from pathlib import Path

from page import Page, line_of

# Code is matched first, so that a lambda is not taken for a link.
LINK = re.compile(r"`[^`]*`|\]\((?!https?:)(?P<file>[^)#\s]*)(?:#(?P<anchor>[^)\s]+))?\)")


def links_of(page: Page) -> Iterator[tuple[int, Path, str | None]]:
    for match in LINK.finditer(page.prose):
        if match["file"] is not None:
            target = page.path.parent / (match["file"] or page.path.name)
            yield line_of(page.prose, match.start()), target.resolve(), match["anchor"]


def anchors_of(page: Page) -> set[str]:
    """The anchors that GitHub makes of the headings."""
    headings = re.findall(r"^#+ (.*)", page.prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_links(page: Page, checkout: Path) -> Iterator[str]:
    for line, target, anchor in links_of(page):
        if not target.exists():
            yield page.fault(line, f"there is no {target}")
        elif anchor and anchor not in anchors_of(Page(target)):
            yield page.fault(line, f"{target.name} has no heading #{anchor}")

    contents = Page(checkout / "README.md")
    listed = [target for _, target, _ in links_of(contents)]
    if page.path.parent == checkout / "docs" and page.path not in listed:
        yield page.fault(1, "the README does not lead to this page")
