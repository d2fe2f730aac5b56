"""What MkDocs needs to make a site of the manual that works from a disk, with no server."""

import re
from pathlib import Path
from typing import Any

from pygments.formatters import HtmlFormatter

# Debian's copy of the theme leaves Markdown's tables bare.
STYLE = """
.wy-nav-content { max-width: 62rem }
.rst-content table { margin-bottom: 24px; font-size: 90% }
.rst-content table th, .rst-content table td { padding: 6px 10px; text-align: left }
"""


def on_page_markdown(markdown: str, **_: Any) -> str:
    # The words after a fence's language are for the tests, and Python-Markdown would take the fence for text.
    return re.sub(r"^(```\w+) .*$", r"\1", markdown, flags=re.MULTILINE)


def on_post_build(config: Any) -> None:
    # A browser lets a page on a disk load scripts, but no JSON and no worker, which MkDocs's own search needs.
    site = Path(config["site_dir"])
    index = site / "search/search_index.json"
    search = Path(__file__).with_name("search.js").read_text(encoding="utf-8")
    (site / "search/index.js").write_text(f"showResults({index.read_text(encoding='utf-8')}.docs);", encoding="utf-8")
    (site / "search/main.js").write_text(search, encoding="utf-8")
    for unused in (index, site / "search/worker.js"):
        unused.unlink()
    with open(site / "css/theme_extra.css", "a", encoding="utf-8") as style:
        style.write(HtmlFormatter().get_style_defs(".codehilite") + STYLE)
