"""A code cell that has been run, as blocks."""

import html
import re
import textwrap
from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import Any

from nbformat import NotebookNode

from ...practice.feedback import inline
from .blocks import LINE_LENGTH, VISUAL, Block, CellError, lines_of, listing, picture
from .kernel import MIME
from .markup import Surroundings, bundled_image, parse
from .prose import read_markdown
from .tables import tables


def quiz(question: Mapping[str, Any]) -> Block:
    """The tick is a reveal.js fragment, so it comes with the next key."""
    options, notes, answers = [], [], []
    tick = '<span class="fragment tick" data-fragment-index="0">✓ Right</span>'
    for letter, option in zip(ascii_lowercase, question["options"]):
        text, right = inline(option["text"]), option["right"]
        options += [f"<li><b>{letter}</b><span>{text}</span>{tick * right}</li>"]
        verdict = "Right" if right else "Wrong"
        notes += [f"<p><strong>{letter}. {verdict}.</strong> {inline(option['why'])}</p>"]
        answers += [f"<b>{letter}.</b> {text} <i>{inline(option['why'])}</i>"] * right
    markup = f"<p>{inline(question['text'])}</p><ol>{''.join(options)}</ol>"
    return Block(
        "quiz", markup, notes="".join(notes), title="Ask the room", answer=" ".join(answers)
    )


def explorer(packed: Mapping[str, str]) -> Block:
    """A place for the live canvas, and the still that is printed instead."""
    still = parse(packed["still"])
    _, *words = still.select("p")  # the first says to run the cell
    image = still.select("img")[0]
    shown = picture(str(image["src"]), str(image["alt"])).html + "".join(map(str, words))
    markup = f'<div class="live" data-prevent-swipe></div><div class="still">{shown}</div>'
    return Block("explorer", markup, title=html.escape(packed["title"]), frames=packed["frames"])


def wrapped(line: str) -> str:
    """A long sentence is wrapped. A line set in columns is not, and is made smaller instead."""
    if len(line) <= LINE_LENGTH or "  " in line.strip():
        return line
    return textwrap.fill(line, LINE_LENGTH - 12)


def printed(text: str) -> list[Block]:
    text = re.sub(r"\x1b\[[0-9;]*m", "", text).rstrip()
    return listing("output", "\n".join(map(wrapped, text.splitlines()))) if text else []


def from_html(markup: str, around: Surroundings) -> Iterator[Block]:
    soup = around.settle(markup)
    text = soup.get_text().strip()
    if not text and not soup.svg:
        yield from (picture(str(image["src"]), str(image["alt"])) for image in soup.select("img"))
    elif soup.table:
        yield from tables(soup)
    else:
        yield Block("paragraph", str(soup), 1.3 * lines_of(text))


def from_output(output: NotebookNode, around: Surroundings) -> list[Block]:
    if output.output_type == "stream":
        return printed(output.text) if output.name == "stdout" else []
    if output.output_type == "error":
        raise CellError(f"Showing its result failed with {output.ename}: {output.evalue}")
    data, ours = output.data, output.data.get(MIME, {})
    if "quiz" in ours:
        return [quiz(ours["quiz"])]
    if ours.get("explorers"):
        return [explorer(packed) for packed in ours["explorers"]]
    if "explorers" in ours:
        around.remarks.append("shows a widget that needs a kernel, so it is left out.")
        return [Block("paragraph", "<p>Switch to the notebook for this widget.</p>")]
    if "text/html" in data and (blocks := list(from_html(data["text/html"], around))):
        return blocks
    if image := bundled_image(data):
        return [picture(image, ours.get("description") or data.get("text/plain", "Picture"))]
    if source := data.get("text/markdown") or data.get("text/latex"):
        return read_markdown(source, around)
    return printed(data.get("text/plain", ""))


def read_code(cell: NotebookNode, around: Surroundings) -> list[Block]:
    """A figure, explorer or quiz stands alone; any other output comes with its code."""
    shown = [block for output in cell.outputs for block in from_output(output, around)]
    tags = cell.metadata.get("tags", [])
    hidden = "hide-code" in tags or any(block.kind in VISUAL for block in shown)
    if cell.source.strip() and ("show-code" in tags or not hidden):
        return listing("code", re.sub(r"\n{3,}", "\n\n", cell.source), "python") + shown
    return shown
