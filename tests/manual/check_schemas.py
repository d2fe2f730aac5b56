"""Holds the schemas against the command, on the project's own files and on random faults in them.

Usage: check_schemas.py CHECKOUT"""

import copy
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft7Validator

root = Path(sys.argv[1])
PATTERNS = {
    "world": ["examples/*/world.json", "godot/game/world.json", "godot/addons/underfoot/starter/world.json"],
    "piece": ["examples/world/kit/*.piece.json"],
    "recipe": ["examples/rocks/*.json", "examples/trees/*.json"],
    "record": ["examples/world/kit/*.record.json"],
    "whitebox": ["examples/island/*.whitebox.json"],
    "voxels": ["examples/voxels/ruin.json", "examples/voxels/land.json", "godot/game/bank.json"],
}
FENCES = {"world": "world.json", "piece": "piece.json", "whitebox": "whitebox.json", "voxels": "voxels.json",
          "accepted": "accepted.json", "map_rules": "map.rules.json", "kit_rules": "kit.rules.json"}
VERBS = {"world": ["scatter", "--count", "--region=0,0,1,1"], "whitebox": ["island", "--preview", "-o", "out.glb"],
         "voxels": ["voxel"]}


def parse(text):
    text = re.sub(r"^\s*//.*$", "", text, flags=re.MULTILINE)
    return json.loads("{" + text + "}" if text.startswith('"') else text)


def samples(name):
    for pattern in PATTERNS.get(name, []):
        assert list(root.glob(pattern)), pattern
        for path in sorted(root.glob(pattern)):
            yield parse(path.read_text())
    for page in sorted(root.glob("docs/**/*.md")) if name in FENCES else []:
        yield from map(parse, re.findall(rf"^```json \S*{FENCES[name]}\n(.*?)```", page.read_text(), re.M | re.S))


def objects_in(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [value] * isinstance(value, dict) + [found for one in inner for found in objects_in(one)]


def spoil(sample, chance):
    spoilt = copy.deepcopy(sample)
    victim = chance.choice([one for one in objects_in(spoilt) if one])
    key = chance.choice(list(victim))
    if chance.random() < 0.3:
        victim[key + "x"] = victim.pop(key)
    else:
        victim[key] = chance.choice([True, 2, 0.5, "word", [1, 2], [1, 2, 3], ["a"], {"b": 1}, None])
    return spoilt


def refusal(name, sample, folder):
    # Voxels are checked only once their materials have been read.
    materials = json.dumps(str(root / "examples/voxels/materials.json"))
    (folder / "file.json").write_text(json.dumps(sample).replace('"materials.json"', materials))
    verb, *flags = VERBS[name]
    run = subprocess.run([root / "build/underfoot", verb, "file.json", *flags], cwd=folder, capture_output=True, text=True)
    return run.stderr if run.returncode else ""


chance = random.Random(1)
refused = 0
for path in sorted(root.glob("godot/addons/underfoot/schemas/*.json")):
    name = path.name.split(".")[0]
    Draft7Validator.check_schema(json.loads(path.read_text()))
    validator = Draft7Validator(json.loads(path.read_text()))
    for sample in samples(name):
        validator.validate(sample)
    # A file that is spoilt is refused as it is read, so the files that it names need not be there.
    for _ in range(300 if name == "world" else 40 if name in VERBS else 0):
        sample = spoil(chance.choice(list(samples(name))), chance)
        with tempfile.TemporaryDirectory() as folder:
            said = refusal(name, sample, Path(folder)) if name == "world" or not validator.is_valid(sample) else ""
        is_misshapen = re.search(r"file.json: (?!.*spawners).*(unknown key|does not fit here)", said)
        assert not (is_misshapen and validator.is_valid(sample)), f"the schema allows what gives {said}"
        assert validator.is_valid(sample) or "file.json" in said, f"only the schema refuses {json.dumps(sample)}"
        refused += not validator.is_valid(sample)
assert refused > 150
print(f"the schemas and the command refuse the same {refused} files")
