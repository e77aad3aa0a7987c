#!/usr/bin/env python3
"""Builds the program, and packs it with its manual and licences into target/dist/."""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = ["README.md", "CHANGELOG.md", "LICENSE", "editor/NOTICES.txt"]


def output(*command, **options):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


def build(target, features):
    # Otherwise it would need Microsoft's C runtime installed.
    static = {"RUSTFLAGS": "-C target-feature=+crt-static"} if target.endswith("-msvc") else {}
    command = ["cargo", "build", "--profile", "archive", "--locked", "--features", features, "--message-format", "json-render-diagnostics"]
    messages = map(json.loads, output(*command, env=os.environ | static).splitlines())
    return next(Path(it["executable"]) for it in messages if it.get("executable"))


def unlink_sources(page):
    """The manual links to source files too. In an archive such a link becomes its text."""
    def mend(link):
        text, target = link.groups()
        target = target.replace("editor/NOTICES.txt", "NOTICES.txt")
        is_there = "://" in target or (page.parent / target.split("#")[0]).exists()
        return f"[{text}]({target})" if is_there else text

    text = page.read_text(encoding="utf-8")
    # A closing bracket and an opening parenthesis also meet in code, as in `list[0](x)`, but no path follows there.
    page.write_text(re.sub(r"\[([^][]+)\]\(([\w.:-]*[/.][^()\s]+)\)", mend, text), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--features", default="", help="cargo features, such as gamepad")
    parser.add_argument("--built", nargs=2, metavar=("TARGET", "PROGRAM"), help="pack a program that is built already")
    arguments = parser.parse_args()
    target, program = arguments.built or (output("rustc", "--print", "host-tuple").strip(), None)
    program = program or build(target, arguments.features)
    version = output("cargo", "pkgid", "levelsmith").strip().rsplit("@", 1)[-1]
    name = f"levelsmith-{version}-{target}"
    is_windows = "windows" in target
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging, name)
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(program, folder / ("levelsmith.exe" if is_windows else "levelsmith"))
        for page in PAGES:
            shutil.copy(ROOT / page, folder)
        for page in folder.rglob("*.md"):
            unlink_sources(page)
        print(shutil.make_archive(ROOT / "target/dist" / name, "zip" if is_windows else "gztar", staging, name))


if __name__ == "__main__":
    main()
