"""The pattern that every lesson and its exercises follow."""

import re

import pytest
from notebook_tools import EXERCISES, LESSONS, SOLUTIONS, cells, label, run_cell

from linreg_lab.course.saving import WIDGET_VIEW
from linreg_lab.practice.catalogue import modules
from linreg_lab.practice.feedback import Verdict


def named(function, path):
    code = "\n".join(cell.source for cell in cells(path, "code"))
    return re.findall(rf'lab\.{function}\(\s*"(\w+)"', code)


@pytest.mark.parametrize("path", LESSONS, ids=label)
def test_a_lesson_asks_its_questions_and_marks_its_slides(path):
    questions = [question.name for question in modules()[path.name[:2]].QUESTIONS]
    assert named("quiz", path) == questions
    assert len(questions) >= (1 if path.name.startswith("00") else 4)
    slides = [
        c for c in cells(path) if c.metadata.get("slideshow", {}).get("slide_type") == "slide"
    ]
    assert (8 if path.name.startswith("00") else 15) <= len(slides) <= 30
    for cell in slides:
        heading = cell.cell_type == "markdown" and cell.source.startswith("#")
        assert heading or "headline" in cell.metadata or "lab.quiz(" in cell.source, cell.source


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=label)
def test_stored_outputs_are_whole_clean_and_described(path):
    assert path.stat().st_size < 500_000
    assert not re.search(r"site-packages|/tmp/|/home/|/root/", path.read_text(encoding="utf-8"))
    for count, cell in enumerate(cells(path, "code"), 1):
        assert cell.execution_count == count
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr", cell.source
            data = output.get("data", {})
            assert WIDGET_VIEW not in data and "image/png" not in data, cell.source
            for image in re.findall(r"<img [^>]*>", data.get("text/html", "")):
                assert len(re.search(r'alt="([^"]*)"', image)[1]) > 30, cell.source


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=label)
def test_links_lead_somewhere(path):
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert links
    assert "\\$" not in text, "JupyterLab pairs even escaped dollar signs into maths: write dollars"
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize("path", SOLUTIONS, ids=label)
def test_every_solution_passes_and_is_explained(path):
    """nbval proves that the stored verdicts are the ones a fresh run gives."""
    names = [exercise.name for exercise in modules()[path.name[:2]].EXERCISES]
    assert named("check", path) == named("hint", path) == names
    assert len(names) >= (4 if path.name.startswith("00") else 6)
    for cell in cells(path, "code"):
        if "lab.check(" in cell.source:
            assert cell.outputs[-1].data["text/plain"].startswith("✓ Passed."), cell.source
    assert sum("explanation" in c.metadata.get("tags", []) for c in cells(path)) >= len(names)


@pytest.mark.parametrize("path", EXERCISES, ids=label)
def test_untouched_exercises_run_and_none_passes(path):
    namespace = {}
    shown = [run_cell(cell.source, namespace) for cell in cells(path, "code")]
    verdicts = [value for value in shown if isinstance(value, Verdict)]
    assert len(verdicts) == len(named("check", path))
    assert not any(verdicts)
    assert not any("Your function stopped" in verdict.message for verdict in verdicts)
