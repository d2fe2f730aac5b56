"""The command's page, from its --help."""

import re
import subprocess
from pathlib import Path

from pages import Pages, page, table

# CLI11 begins each entry's help in this column, on the next line if need be.
HELP_COLUMN = 30
COMMON_FLAGS = ("-h,--help", "--threads", "--json")


def entries(text: str, heading: str) -> list[tuple[list[str], str]]:
    """The words that name each entry under a heading, and its help."""
    block = text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    found = []
    for entry in re.split(r"\n(?=  \S)", block) if block else []:
        name, _, rest = entry.partition("\n")
        found.append((name.split(), rest) if rest.strip() else (name[:HELP_COLUMN].split(), name[HELP_COLUMN:]))
    return found


def sections(program: Path, verb: list[str]) -> list[str]:
    text = subprocess.run([program, *verb, "--help"], check=True, capture_output=True, text=True).stdout
    rows = []
    for words, meaning in entries(text, "Positionals") + entries(text, "Options"):
        if verb and words[0] in COMMON_FLAGS:
            continue
        value = words[1].partition(":")[0] if words[0].startswith("-") and len(words) > 1 else ""
        shown = f"{words[0].replace(',', ', ')} {'' if value == 'Excludes' else value}".strip()
        rows.append([f"`{shown}`", meaning.strip() + (". Required" if "REQUIRED" in words else "")])
    inner = [block for words, _ in entries(text, "Subcommands") for block in sections(program, [*verb, words[0]])]
    if not verb:
        return ["## Every verb", table(["Flag", "Meaning"], rows), *inner]
    if inner:
        return inner
    summary, usage = text.split("\n")[:2]
    return [f"## {' '.join(verb)}", summary + ".", f"`{usage.removeprefix('Usage: ')}`", table(["Argument", "Meaning"], rows)]


def command_pages(program: Path) -> Pages:
    introduction = "[The command line](../command-line.md) has examples, and says what each verb writes and prints."
    return {"command.md": page("the command's --help", "# Verbs and flags", introduction, *sections(program, []))}
