"""Writes the reference. Usage: reference.py CHECKOUT WORK

WORK has the folders `classes`, of Godot's XML, and `schemas`. It gets the folder `reference`."""

import sys
from pathlib import Path

from command import command_pages
from cpp_api import cpp_pages
from files import file_pages
from godot_classes import class_pages

root, work = map(Path, sys.argv[1:])
pages = class_pages(work / "classes") | command_pages(root / "build/underfoot") | file_pages(work / "schemas")
for name, text in (pages | cpp_pages(root / "include", work)).items():
    path = work / "reference" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
