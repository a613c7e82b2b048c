"""python3 links.py FOLDER: lists the dead links of the manual whose README.md is in FOLDER."""
import re
import sys
from pathlib import Path

FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)


def read(path):
    return path.read_text(encoding="utf-8")


def pages(root):
    return [root / "README.md", root / "LEIAME.md", *sorted(root.glob("docs/**/*.md")),
            *sorted((root / "examples").glob("**/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def dead_links(root):
    dead = []
    for page in pages(root):
        prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or anchor and anchor not in anchors(target):
                dead.append(f"{page}: {link}")
    return dead


if __name__ == "__main__":
    sys.exit("\n".join(dead_links(Path(sys.argv[1]))) or None)
