"""What the generators of the reference share."""

from collections.abc import Iterable, Sequence

# Markdown, by its path in docs/reference.
Pages = dict[str, str]


def one_line(text: str) -> str:
    return " ".join(text.split())


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Leaves out any column that is empty throughout. With no rows, it is empty."""
    cells = [[one_line(cell).replace("|", "\\|") for cell in row] for row in rows]
    columns = [index for index in range(len(heads)) if any(row[index] for row in cells)]
    lines = ["| " + " | ".join(row[index] for index in columns) + " |" for row in [list(heads), *cells]]
    return "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:]]) if cells else ""


def page(source: str, *blocks: str) -> str:
    return "\n\n".join([f"<!-- scripts/manual makes this page from {source}. -->", *filter(None, blocks)]) + "\n"
