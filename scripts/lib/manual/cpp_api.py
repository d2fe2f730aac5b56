"""A page for each module of the C++ API, from Doxygen's XML of its headers."""

import subprocess
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pages import Pages, one_line, page, table

SETTINGS = """
RECURSIVE=YES
EXTRACT_ALL=YES
GENERATE_HTML=NO
GENERATE_LATEX=NO
GENERATE_XML=YES
XML_PROGRAMLISTING=NO
AUTOLINK_SUPPORT=NO
SORT_MEMBER_DOCS=NO
QUIET=YES
"""
COMPILERS_OWN = {"default": "Member by member.", "delete": "Not allowed."}


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    inner = (element.text or "") + "".join(text_of(child) + (child.tail or "") for child in element)
    return f"`{inner}`" if element.tag == "computeroutput" else inner


def comment_of(element: Element) -> str:
    return one_line(text_of(element.find("briefdescription")) + text_of(element.find("detaileddescription")))


def place_of(element: Element) -> tuple[str, int]:
    location = element.findall("location")[0]
    return location.attrib["file"].rpartition("underfoot/")[2], int(location.attrib["line"])


def declaration_of(member: Element) -> str:
    kind, name = member.attrib["kind"], member.findtext("name")
    kind_text = text_of(member.find("type")).replace("< ", "<").replace(" >", ">").replace(" &", "&").replace(" *", "*")
    if kind == "enum":
        return f"enum {name} {{{', '.join(value.findtext('name', '') for value in member.findall('enumvalue'))}}}"
    if kind == "typedef":
        return f"using {name} = {kind_text}"
    arguments = text_of(member.find("argsstring")).replace("< ", "<").replace(" >", ">")
    is_virtual = member.get("virt") in ("virtual", "pure-virtual")
    qualifier = "static " if member.get("static") == "yes" else "virtual " if is_virtual else ""
    return one_line(f"{qualifier}{kind_text} {name}{arguments} {text_of(member.find('initializer'))}")


def help_of(member: Element) -> str:
    return comment_of(member) or COMPILERS_OWN.get(member.findtext("argsstring", "").rpartition("=")[2], "")


def rows_of(members: list[Element], owners_help: str = "") -> str:
    """Exits if a member has no help. That of a type with up to three members may speak for them."""
    for member in members:
        if not help_of(member) and not (owners_help and len(members) <= 3):
            raise SystemExit(f"error: {place_of(member)[0]}: {member.findtext('name')} has no /// help")
    rows = [[f"`{declaration_of(one)}`", help_of(one)] for one in sorted(members, key=place_of)]
    return table(["Declaration", "Meaning"], rows)


def cpp_pages(headers: Path, work: Path) -> Pages:
    settings = f'{SETTINGS}INPUT="{headers}"\nOUTPUT_DIRECTORY="{work}"\n'
    subprocess.run(["doxygen", "-"], input=settings, text=True, check=True)
    types: dict[str, list[tuple[int, str]]] = defaultdict(list)
    free: dict[str, list[Element]] = defaultdict(list)
    for file in sorted((work / "xml").glob("*.xml")):
        for compound in ElementTree.parse(file).findall("compounddef"):
            members = compound.findall("sectiondef/memberdef[@prot='public']")
            members = [member for member in members if member.attrib["kind"] != "friend"]
            if compound.attrib["kind"] == "namespace":
                for member in members:
                    free[place_of(member)[0]].append(member)
            elif compound.attrib["kind"] in ("class", "struct") and compound.get("prot") == "public":
                header, line = place_of(compound)
                title = "### " + compound.findtext("compoundname", "").removeprefix("underfoot::")
                about = comment_of(compound)
                types[header].append((line, "\n\n".join(filter(None, [title, about, rows_of(members, about)]))))
    modules: dict[str, list[str]] = defaultdict(list)
    for header in sorted({*types, *free}):
        blocks = [f"## {header}", rows_of(free[header]), *(text for _, text in sorted(types[header]))]
        modules[header.partition("/")[0]] += blocks
    note = "All is in the namespace `underfoot`, and the headers are under `underfoot/`."
    return {f"cpp/{name}.md": page("the headers", f"# C++: {name}", note, *blocks) for name, blocks in modules.items()}
