"""A page for each of the addon's named classes, from the XML that Godot writes of their `##` help."""

import re
import textwrap
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pages import Pages, one_line, page, table

GODOT_CLASSES = "https://docs.godotengine.org/en/stable/classes/class_"


def help_of(member: Element) -> str:
    return member.findtext("description") or member.text or ""


class ClassPages:
    def __init__(self, folder: Path) -> None:
        roots = [ElementTree.parse(file).getroot() for file in sorted(folder.glob("*.xml"))]
        self.scripts = {root.attrib["name"]: root for root in roots}
        self.named = [name for name in self.scripts if not name.startswith('"') and "." not in name]

    def link(self, name: str) -> str:
        if name in self.named:
            return f"[`{name}`]({name}.md)"
        return f"[`{name}`]({GODOT_CLASSES}{name.lower()}.html)" if name[0].isupper() else f"`{name}`"

    def inline(self, text: str) -> str:
        def convert(match: re.Match[str]) -> str:
            if match["code"] is not None:
                return f"`{match['code']}`"
            if match["class"]:
                return self.link(match["class"])
            owner = match["member"].partition(".")[0]
            shown = f"`{re.sub(r'^@[A-Za-z]+[.]', '', match['member'])}`"
            return f"[{shown}]({owner}.md)" if owner in self.named else shown

        tags = r"\[code\](?P<code>.*?)\[/code\]|\[[a-z]+ (?P<member>[@\w.]+)\]|\[(?P<class>\w+)\]"
        return re.sub(tags, convert, one_line(text))

    def prose(self, text: str) -> str:
        blocks = []
        for index, part in enumerate(re.split(r"\[/?codeblock\]", textwrap.dedent(text).replace("[br]", "\n"))):
            if index % 2:
                blocks.append("```gdscript" + part.replace("    ", "\t") + "```")
            else:
                blocks += [self.inline(line) for line in part.split("\n") if line.strip()]
        return "\n\n".join(blocks)

    def line_of(self, name: str) -> list[Element]:
        """The class, and then the scripts that it extends."""
        return [self.scripts[name], *self.line_of(self.scripts[name].attrib["inherits"])] if name in self.scripts else []

    def members(self, name: str, path: str) -> list[Element]:
        """The public ones, inherited ones too. Exits if one has no help."""
        found: dict[str, Element] = {}
        for script in self.line_of(name):
            for member in script.findall(path):
                found.setdefault(member.attrib["name"], member)
        public = [member for title, member in found.items() if not title.startswith("_")]
        for member in public:
            if not help_of(member).strip():
                raise SystemExit(f"error: {name}.{member.attrib['name']} has no ## help")
        return [member for member in public if not help_of(member).strip().startswith("Internal.")]

    def routine(self, member: Element) -> str:
        parameters = [
            f"{one.attrib['name']}: {type_of(one)}" + (f" = {literal_of(one)}" if "default" in one.attrib else "")
            for one in member.findall("param")
        ]
        result = "".join(f" -> {type_of(one)}" for one in member.findall("return"))
        static = "static " if "static" in member.get("qualifiers", "") else ""
        title = member.attrib["name"]
        return f"### {title}\n\n`{static}{title}({', '.join(parameters)}){result}`\n\n{self.prose(help_of(member))}"

    def default_of(self, name: str, member: Element) -> str:
        value = literal_of(member)
        for constant in self.members(name, "constants/constant"):
            if (constant.get("enum"), constant.get("value")) == (type_of(member), value):
                value = constant.attrib["name"]
        return "" if value in ("", "null", '""', "[]", "{}", "…") or value.endswith("()") else f"`{value}`"

    def class_page(self, name: str) -> str:
        script = self.scripts[name]
        properties = [
            [f"`{one.attrib['name']}`", f"`{type_of(one)}`", self.default_of(name, one), self.inline(help_of(one))]
            for one in self.members(name, "members/member")
        ]
        constants = [
            [f"`{'.'.join(filter(None, [one.get('enum'), one.attrib['name']]))}`", self.inline(help_of(one))]
            for one in self.members(name, "constants/constant")
        ]
        sections = {
            "Properties": table(["Property", "Type", "Default", "Meaning"], properties),
            "Methods": "\n\n".join(map(self.routine, self.members(name, "methods/method"))),
            "Signals": "\n\n".join(map(self.routine, self.members(name, "signals/signal"))),
            "Constants": table(["Constant", "Meaning"], constants),
        }
        return page(
            "the class's ## help",
            f"# {name}",
            self.prose(script.findtext("brief_description", "")),
            f"It is a kind of {self.link(self.line_of(name)[-1].attrib['inherits'])}.",
            self.prose(script.findtext("description", "")),
            *(f"## {title}\n\n{text}" for title, text in sections.items() if text),
        )


def type_of(element: Element) -> str:
    name = element.get("enum", "").rpartition(".")[2] or element.attrib["type"]
    return f"Array[{name[:-2]}]" if name.endswith("[]") else name


def literal_of(element: Element) -> str:
    value = re.sub(r"^Array\[.*\]\((.*)\)$", r"\1", element.get("default", ""))
    return {"inf": "INF", "inf_neg": "-INF", "Vector3(inf, inf, inf)": "Vector3.INF", "<unknown>": "…"}.get(value, value)


def class_pages(folder: Path) -> Pages:
    classes = ClassPages(folder)
    pages = {f"classes/{name}.md": classes.class_page(name) for name in classes.named}
    rows = [
        [classes.link(name), classes.inline(classes.scripts[name].findtext("brief_description", ""))]
        for name in classes.named
    ]
    introduction = "Godot's own help has the same pages: press F1 in the editor, and type a name."
    pages["classes/index.md"] = page("the classes' ## help", "# Godot classes", introduction, table(["Class", "Is"], rows))
    return pages
