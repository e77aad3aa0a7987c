#!/usr/bin/env python3
"""Writes editor/NOTICES.txt: the licences of all that the program is made of, on any system.

With --check it writes nothing, and fails if that file is out of date.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILE = ROOT / "editor/NOTICES.txt"
SYSTEMS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu", "aarch64-apple-darwin"]
IS_NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl|^ufl|^hack-regular\.txt", re.IGNORECASE)
OWN = {
    "Levelsmith, with its art and sounds": "LICENSE",
    "The font Inter": "assets/fonts/LICENSE-Inter.txt",
    "The gradients of Heaps": "runtime/format/LICENSE-Heaps.txt",
}


def cargo(*arguments):
    command = ["cargo", *arguments, "--locked", "--features", "levelsmith/gamepad"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def packages():
    targets = [word for system in SYSTEMS for word in ("--target", system)]
    tree = cargo("tree", "--package", "levelsmith", "--edges", "normal,no-proc-macro", "--prefix", "none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    known = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    found = [it for it in known if it["source"] and (it["name"], "v" + it["version"]) in linked]
    return sorted(found, key=lambda it: (it["name"], it["version"]))


def notices_of(package):
    folder = Path(package["manifest_path"]).parent
    files = [it for it in folder.rglob("*") if it.is_file() and IS_NOTICE.search(it.name) and it.suffix != ".rs"]
    files = [it for it in files if not {"tests", "examples", "benches"} & set(it.relative_to(folder).parts)]
    # Of two licences to choose from, the shorter will do.
    if re.fullmatch(r"[\w.-]+( ?(OR|/) ?[\w.-]+)+", package["license"] or "") and any("MIT" in it.name.upper() for it in files):
        files = [it for it in files if "APACHE" not in it.name.upper()]
    return sorted(files, key=Path.as_posix)


def text():
    listed = []
    users = {}
    first_spelling = {}

    def add(user, file):
        lines = [line.rstrip() for line in file.read_text(encoding="utf-8-sig", errors="replace").strip().splitlines()]
        notice = first_spelling.setdefault(" ".join(" ".join(lines).split()), "\n".join(lines))
        users.setdefault(notice, {})[user] = None

    for user, file in OWN.items():
        add(user, ROOT / file)
    for package in packages():
        name = f"{package['name']} {package['version']}"
        authors = ", ".join(re.sub(r"\s*<.*>", "", it) for it in package["authors"])
        listed.append(f"{name} ({package['license']}) {package['repository'] or ''} {authors}".strip())
        for file in notices_of(package):
            add(name, file)
    opening = "This program is made with Levelsmith and the Rust standard library (MIT), and with these libraries.\n"
    opening += "The source of each is at its address, and at crates.io. Their notices follow the list.\n\n"
    sections = [f"{'=' * 80}\n{', '.join(names)}\n\n{notice}\n" for notice, names in users.items()]
    return "\n".join([opening + "\n".join(listed) + "\n", *sections])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_text(text(), encoding="utf-8", newline="\n")
    elif FILE.read_text(encoding="utf-8") != text():
        sys.exit("editor/NOTICES.txt is out of date: run release/notices.py")
