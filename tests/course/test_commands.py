"""`start` and `build` never lose anyone's work."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from notebook_tools import LESSONS, ROOT

from linreg_lab.course.build import build, drifted
from linreg_lab.course.files import CourseError
from linreg_lab.course.saving import WIDGET_VIEW, before_save
from linreg_lab.course.start import copy_course


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def linreg_lab(*arguments, cwd, **environment):
    command = [sys.executable, "-m", "linreg_lab.course", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, env=os.environ | environment)


def test_the_committed_exercises_match_the_solutions():
    assert drifted(ROOT) == []


def test_starting_again_restores_what_is_missing_and_touches_nothing_else(tmp_path):
    assert copy_course(tmp_path) == 3 * len(LESSONS) + 2
    worked, emptied, deleted = sorted((tmp_path / "exercises").iterdir())[:3]
    worked.write_bytes(b"my answers")
    emptied.write_bytes(b"")
    before = contents(tmp_path)
    deleted.unlink()
    assert copy_course(tmp_path) == 1
    assert contents(tmp_path) == before


def test_an_interrupted_start_leaves_no_half_file(tmp_path, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", write_half)
        copy_course(tmp_path)
    assert contents(tmp_path) == {}
    assert copy_course(tmp_path) == 3 * len(LESSONS) + 2


def test_start_takes_spaces_and_accents_in_any_locale_and_can_keep_solutions_back(tmp_path):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = linreg_lab("start", "mon cours é", "--no-solutions", "--no-open", cwd=tmp_path, **plain)
    assert done.returncode == 0, done.stderr
    assert {path.name for path in (tmp_path / "mon cours é").iterdir()} >= {
        "exercises",
        "notebooks",
    }
    assert not (tmp_path / "mon cours é" / "solutions").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["start", "taken"], b"is a file"),
        (["start", "my", "course"], b"put it in quotes"),
        (["build"], b"no solutions/"),
    ],
)
def test_a_bad_command_gets_a_plain_message(tmp_path, arguments, words):
    (tmp_path / "taken").touch()
    done = linreg_lab(*arguments, cwd=tmp_path)
    assert done.returncode == 1
    assert words in done.stderr and b"Traceback" not in done.stderr


@pytest.fixture
def course(tmp_path):
    cells = [
        new_code_cell("answer = 42", metadata={"starter": ["answer = ..."]}),
        new_markdown_cell("Because.", metadata={"tags": ["explanation"]}),
        new_code_cell("print(answer)"),
    ]
    (tmp_path / "solutions").mkdir()
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        new_notebook(cells=cells, metadata=kernel), tmp_path / "solutions" / "01_a.ipynb"
    )
    return tmp_path


def edit(path, source):
    notebook = nbformat.read(path, 4)
    notebook.cells[-1].source = source
    nbformat.write(notebook, path)


def test_build_strips_answers_is_repeatable_and_guards_typed_work(course):
    exercise, solution = course / "exercises" / "01_a.ipynb", course / "solutions" / "01_a.ipynb"
    assert drifted(course) == [exercise]
    assert [changed for _, changed in build(course)] == [True, True]
    assert [c.source for c in nbformat.read(exercise, 4).cells] == ["answer = ...", "print(answer)"]
    assert nbformat.read(solution, 4).cells[-1].outputs[0].text == "42\n"
    assert [changed for _, changed in build(course)] == [False, False]

    edit(solution, "print(answer + 1)")
    assert drifted(course) == [exercise]
    edit(exercise, "print('my work')")
    before = contents(course)
    with pytest.raises(CourseError, match="Someone has typed in exercises/01_a"):
        list(build(course))
    assert contents(course) == before


def test_a_failing_cell_is_named_and_its_notebook_kept(course):
    solution = course / "solutions" / "01_a.ipynb"
    edit(solution, "1 / 0")
    before = solution.read_bytes()
    with pytest.raises(CourseError, match=r"01_a.ipynb, cell 3 \(1 / 0\).*ZeroDivisionError"):
        list(build(course))
    assert solution.read_bytes() == before


def test_saving_drops_only_our_widget_views():
    data = {WIDGET_VIEW: {"model_id": "a"}, "text/html": "still"}
    ours = new_output("display_data", dict(data), metadata={"linreg_lab": {"explorer": True}})
    theirs = new_output("display_data", dict(data))
    notebook = new_notebook(cells=[new_code_cell(outputs=[ours, theirs])])
    before_save({"type": "notebook", "content": notebook})
    before_save({"type": "file", "content": "text"})
    assert [output.data for output in notebook.cells[0].outputs] == [{"text/html": "still"}, data]
