"""A page for each JSON format, from its schema."""

import json
import re
from pathlib import Path
from typing import Any

from pages import Pages, page, table

Schema = dict[str, Any]

GUIDES = {
    "world": "world-file", "piece": "pieces", "recipe": "rocks", "record": "records", "kit_rules": "records",
    "whitebox": "islands", "voxels": "voxels", "map_rules": "maps", "accepted": "audit", "strokes": "shaping",
    "state": "in-your-game",
}
TYPE_NAMES = {"boolean": "true or false", "integer": "whole number", "number": "number", "string": "text"}


def type_text(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[object](#{name.replace('.', '')})"
    if "enum" in schema:
        return ", ".join(f"`{word}`" for word in schema["enum"])
    if "anyOf" in schema:
        forms = [form for form in schema["anyOf"] if form.get("type") != "null"]
        # That a lone item counts as a list goes without saying.
        items = [one for form in forms if "items" in form for one in form["items"].get("anyOf", [form["items"]])]
        return ", or ".join(type_text(form) for form in forms if form not in items or form.get("type") in ("number", "integer"))
    kind = schema.get("type", "")
    kind = kind[0] if isinstance(kind, list) else kind
    if "minItems" in schema and "minItems" not in schema["items"]:
        return " or ".join(map(str, sorted({schema["minItems"], schema["maxItems"]}))) + " numbers"
    if kind == "array":
        return f"list of ({type_text(schema['items'])})"
    if kind == "object":
        return f"({type_text(schema['additionalProperties'])}) by name"
    return "`#rrggbb`" if "pattern" in schema else TYPE_NAMES.get(kind, "")


def key_table(schema: Schema) -> str:
    rows = []
    for key, value in schema.get("properties", {}).items():
        meaning, _, default = value["description"].partition("Default: ")
        if "default" in value:
            default = f"`{json.dumps(value['default'])}`"
        if key in schema.get("required", []):
            default = "Required"
        kind = re.sub(r"\((text|number|whole number|\[object\]\(.*?\))\)", r"\1", type_text(value))
        rows.append([f"`{key}`", kind, default.rstrip("."), meaning])
    return table(["Key", "Type", "Default", "Meaning"], rows)


def object_blocks(schema: Schema) -> list[str]:
    blocks = [key_table(schema)]
    for case in schema.get("allOf", []):
        for key, words in case["if"].get("properties", {}).items() if "properties" in case["then"] else []:
            choices = " or ".join(f"`{word}`" for word in words["enum"])
            blocks += [f"Where `{key}` is {choices}:", key_table(case["then"])]
    return blocks


def file_pages(folder: Path) -> Pages:
    pages, rows = {}, []
    for name in sorted((path.name.partition(".")[0] for path in folder.glob("*.json")), key=list(GUIDES).index):
        guide = GUIDES[name]
        schema = json.loads((folder / f"{name}.schema.json").read_text(encoding="utf-8"))
        root = next(form for form in schema.get("anyOf", [schema]) if "properties" in form)
        blocks = [f"The schema is `{name}.schema.json`. [The guide](../../{guide}.md) has examples.", *object_blocks(root)]
        for path, definition in schema.get("definitions", {}).items():
            # An item of a file that is a bare list is described under its key too.
            blocks += [f"## {path}", *object_blocks(definition)] if path != "item" else []
        pages[f"files/{name}.md"] = page("the format's schema", f"# {schema['title']}", *blocks)
        rows.append([f"[{schema['title']}]({name}.md)", f"`{name}.schema.json`"])
    introduction = "[File formats](../../formats.md) has the rules that they share, and says how to use a schema."
    pages["files/index.md"] = page("the schemas", "# JSON files", introduction, table(["File", "Schema"], rows))
    return pages
