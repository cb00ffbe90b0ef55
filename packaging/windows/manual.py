"""Writes the manual as pages that open with a double click: manual.py FOLDER, from the repository's root."""
import html
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.55 "Segoe UI", sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em }
code { font: 0.92em Consolas, monospace }
pre { background: #8882; padding: 0.8em; overflow-x: auto }
table { border-collapse: collapse }
td, th { border: 1px solid #8885; padding: 0.3em 0.7em; text-align: left; vertical-align: top }
img { max-width: 100% }
"""


def plain_text(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def with_anchor(heading: re.Match[str]) -> str:
    anchor = re.sub(r"[^\w -]", "", plain_text(heading[2]).lower()).replace(" ", "-")
    return f'<h{heading[1]} id="{anchor}">{heading[2]}</h{heading[1]}>'


def page_name(source: Path) -> Path:
    return Path("Manual.html") if source == Path("README.md") else source.with_suffix(".html")


def page(source: Path) -> str:
    body = subprocess.run(["cmark-gfm", "--extension", "table", source], check=True, stdout=subprocess.PIPE,
                          encoding="utf-8").stdout
    body = re.sub(r"<h(\d)>(.*?)</h\1>", with_anchor, body)
    body = re.sub(r'(href="(?:\.\./)?)README\.md', r"\1Manual.html", body)
    body = re.sub(r'(href="[^":#]*)\.md\b', r"\1.html", body)
    body = re.sub(r'(href="(?:\.\./)?LICENSE)"', r'\1.txt"', body)
    title = html.escape(plain_text(body.partition("\n")[0]))
    head = f'<meta charset="utf-8">\n<title>{title}</title>\n<style>{STYLE}</style>'
    return f'<!doctype html>\n<html lang="en">\n{head}\n{body}'


def copy_linked(text: str, source: Path, folder: Path) -> None:
    """Copies the pictures and other files of the repository to which a page leads."""
    for link in re.findall(r'(?:href|src)="([^"#:]+)["#]', text):
        linked = Path(os.path.normpath(source.parent / link))
        if linked.is_dir():
            shutil.copytree(linked, folder / linked, dirs_exist_ok=True)
        elif linked.is_file():
            (folder / linked).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(linked, folder / linked)


def write_manual(folder: Path) -> None:
    (folder / "docs").mkdir()
    for source in (Path("README.md"), Path("CONTRIBUTING.md"), *Path("docs").glob("*.md")):
        text = page(source)
        (folder / page_name(source)).write_text(text, encoding="utf-8")
        copy_linked(text, source, folder)


if __name__ == "__main__":
    write_manual(Path(sys.argv[1]))
