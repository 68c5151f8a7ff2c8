"""Writes NOTICES.txt, from the licence files of what the programs and the page contain.

Usage: python3 .ci/notices.py [--check]. It needs what the page's build needs, and compiles nothing.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
# The Python package holds all that the program does.
TARGETS = {
    "python/Cargo.toml": ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-unknown-linux-gnu"],
    "web/engine/Cargo.toml": ["wasm32-unknown-unknown"],
}
# The licences that we accept, and the words that begin their terms. Given a choice, we take the first.
OPENINGS = {
    "MIT": r"Permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "Apache-2.0": r"Apache License Version 2\.0, January 2004",
    "BSD-2-Clause": r"Redistribution and use in source and binary forms",
    "BSD-3-Clause": r"Redistribution and use in source and binary forms",
    "Zlib": r"This software is provided .as-is.",
    "Unicode-3.0": r"NOTICE TO USER: Carefully read",
}
TITLE = re.compile(
    r"\W*((the )?(mit|zlib) licen[sc]e( \(mit\))?|unicode license v3|copyright and permission notice)\W*", re.I
)
COPYRIGHT = re.compile(r"^\s*((?:\S+ is copyright|Copyright (?:\(c\) )?\d).*)", re.M)
APACHE_END = "END OF TERMS AND CONDITIONS"
RULE = "=" * 79
PREFACE = """\
Notices / 许可声明

stategraph's programs and its web page contain some or all of the works below.
Each licence is given once, after the works that are under it. Where a work
offers a choice of licences, the one shown is the one taken.

stategraph 的程序和网页包含下列作品的全部或一部分。每份许可证只列一次，
排在适用的作品之后。作品有多种许可证可选时，这里列出的是所选的一种。
"""


@dataclass(frozen=True)
class Notice:
    work: str
    holders: str
    licence: str
    terms: str


def run(*words: str | Path) -> str:
    return subprocess.run(words, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read(file: Path) -> str:
    return "\n".join(line.rstrip() for line in file.read_text("utf-8-sig").splitlines()).strip("\n")


def split(text: str, licence: str) -> tuple[str, str] | None:
    """A licence file's copyright lines and its terms, if it is a file of that licence."""
    opening = re.search(OPENINGS[licence].replace(" ", r"\s+"), text)
    if not opening:
        return None
    head, terms = text[: opening.start()], text[opening.start() :]
    holders = [line for line in head.splitlines() if not TITLE.fullmatch(line)]
    if licence == "Apache-2.0":
        terms, end, appendix = terms.partition(APACHE_END)
        return "\n".join(holders + COPYRIGHT.findall(appendix)), terms + end
    apache = OPENINGS["Apache-2.0"].replace(" ", r"\s+") + ".*" + APACHE_END
    return "\n".join(holders), re.sub(apache, "[The terms are above, under Apache-2.0.]", terms, flags=re.S)


def chosen(work: str, expression: str) -> Iterator[str]:
    for part in expression.split(" AND "):
        offered = [name.strip("() ") for name in re.split(" OR |/", part)]
        accepted = [licence for licence in OPENINGS if licence in offered]
        if not accepted:
            sys.exit(f"{work} is under {part}. If stategraph may contain it, add that licence to .ci/notices.py.")
        yield accepted[0]


def under_mit(work: str, holders: str) -> Notice:
    _, terms = split(read(ROOT / "LICENSE"), "MIT")
    return Notice(work, holders, "MIT", terms)


def package_notices(work: str, expression: str, folder: Path, origin: str) -> Iterator[Notice]:
    def texts(start: str) -> list[str]:
        return [read(file) for file in sorted(folder.iterdir()) if file.is_file() and re.match(start, file.name, re.I)]

    licence_files = texts("licen[sc]e|copying")
    more_holders = [line for text in texts("copy") for line in COPYRIGHT.findall(text)]
    for licence in chosen(work, expression):
        if found := next(filter(None, (split(text, licence) for text in licence_files)), None):
            holders, terms = found
            yield Notice(work, "\n".join([holders, *more_holders]), licence, terms)
        elif licence == "MIT" and not licence_files:
            yield under_mit(work, f"The package names this licence, and has no file of it.\n{origin}")
        else:
            sys.exit(f"{work} has no file with the terms of {licence} in {folder}.")
    for text in texts(r"notice(\.|$)"):
        # subsetter's goes on to the fonts of its tests, which are not in the package.
        yield Notice(work, "", "Notices of code that a package has adapted", text.split("\n# Fonts\n")[0])


def linked_crates() -> dict[str, dict]:
    """Cargo's record of each crate, by its name and version. Macros and build scripts are not shipped."""
    crates = {}
    for manifest, targets in TARGETS.items():
        project = ["--locked", "--manifest-path", manifest]
        platforms = [f"--target={target}" for target in targets]
        tree = run("cargo", "tree", *project, *platforms, "--edges=normal,no-proc-macro", "--prefix=none")
        linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.M))
        for crate in json.loads(run("cargo", "metadata", *project, "--format-version=1"))["packages"]:
            if crate["source"] and (crate["name"], crate["version"]) in linked:
                crates[f"{crate['name']} {crate['version']}"] = crate
    return crates


def crate_notices(crates: dict[str, dict]) -> Iterator[Notice]:
    yield under_mit(
        "The Rust standard library", "Copyright The Rust Project Developers (see https://thanks.rust-lang.org)"
    )
    for work, crate in crates.items():
        authors = [f"Author: {author.split(' <')[0]}" for author in crate["authors"]]
        origin = "\n".join([*authors, crate["repository"] or f"https://crates.io/crates/{crate['name']}"])
        # A few crates name only a file, which must then hold the MIT licence.
        expression = crate["license"] or (crate["license_file"] and "MIT") or "no licence"
        yield from package_notices(work, expression, Path(crate["manifest_path"]).parent, origin)


def npm_notices() -> Iterator[Notice]:
    sources = [file for file in (ROOT / "web/src").rglob("*") if file.suffix in (".ts", ".tsx")]
    with tempfile.TemporaryDirectory() as scratch:
        record = Path(scratch, "record.json")
        options = ["--bundle", "--format=esm", "--external:*/build/engine", "--log-level=error"]
        run("web/node_modules/.bin/esbuild", *sources, *options, f"--outdir={scratch}", f"--metafile={record}")
        inputs = json.loads(read(record))["inputs"]
    for folder in {found[0] for file in inputs if (found := re.match(r".*node_modules/(@[^/]+/)?[^/]+", file))}:
        package = json.loads(read(ROOT / folder / "package.json"))
        work, origin = f"{package['name']} {package['version']}", f"https://www.npmjs.com/package/{package['name']}"
        yield from package_notices(work, package["license"], ROOT / folder, origin)


def font_notices(crates: dict[str, dict]) -> Iterator[Notice]:
    def crate_file(name: str, pattern: str) -> Path:
        [folder] = [Path(crate["manifest_path"]).parent for crate in crates.values() if crate["name"] == name]
        [file] = folder.glob(pattern)
        return file

    def notice(font: TTFont, licence: str, says: str, terms: str | None = None) -> Notice:
        holders, family, version, stated = (font["name"].getDebugName(number) for number in (0, 1, 5, 13))
        if says not in stated:
            sys.exit(f"The font {family} does not say that it is under {licence}.")
        return Notice(f"The font {family} {re.search(r'[0-9.]+', version)[0]}", holders, licence, terms or stated)

    # The crate puts the Open Font License beside this font, but the font itself names Apache's.
    # The crate lacks those terms in full, so they come from another.
    _, apache = split(read(crate_file("dejavu", "LICENSE-APACHE")), "Apache-2.0")
    noto = TTFont(crate_file("notosans", "fonts/NotoSans-Regular.ttf"))
    yield notice(noto, "Apache-2.0", "Apache License, Version 2.0", apache)

    dejavu = TTFont(crate_file("dejavu", "assets/*/ttf/DejaVuSans.ttf"))
    yield notice(dejavu, "Bitstream Vera and Arev", "Bitstream Vera")

    family, file, index = run("fc-match", "--format=%{family}|%{file}|%{index}", "Noto Sans CJK SC").split("|")
    if "Noto Sans CJK SC" not in family:
        sys.exit("Install Noto Sans CJK SC (Debian: fonts-noto-cjk).")
    open_font = read(crate_file("notosans", "fonts/LICENSE_OFL.txt"))
    yield notice(TTFont(file, fontNumber=int(index)), "OFL-1.1", "Open Font License, Version 1.1", open_font)


def written(notices: list[Notice]) -> str:
    """Terms that differ only in spacing, punctuation or case count as the same."""
    groups: dict[str, list[Notice]] = {}
    for notice in sorted(notices, key=lambda notice: (notice.licence, notice.work.lower())):
        groups.setdefault(re.sub(r"\W|https?", "", notice.terms.lower()), []).append(notice)
    lines = [PREFACE]
    for group in groups.values():
        lines += [RULE, group[0].licence, RULE, ""]
        for notice in group:
            holders = dict.fromkeys(line.strip() for line in notice.holders.splitlines())
            lines += [notice.work, *(f"    {line}" for line in holders if line)]
        lines += ["", *(line.rstrip() for line in group[0].terms.splitlines()), ""]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is stale")
    checks = parser.parse_args().check
    crates = linked_crates()
    own = package_notices("stategraph", "MIT", ROOT, "")
    text = written([*own, *crate_notices(crates), *npm_notices(), *font_notices(crates)]).encode()
    file = ROOT / "NOTICES.txt"
    if not checks:
        file.write_bytes(text)
    elif file.read_bytes() != text:
        sys.exit("NOTICES.txt is stale. Run `python3 .ci/notices.py`, then rebuild the page, which contains it.")


if __name__ == "__main__":
    main()
