"""Real nbgrader, from generating the assignments to the exported grades."""

import csv
import getpass
import html
import re
import subprocess
import sys
from importlib.util import find_spec

import nbformat
import pytest
from classroom_tools import GROUP, documented, need, private_jupyter
from notebook_tools import EXERCISES, ROOT, cells

from linreg_lab.course.grading import PROJECT_POINTS

pytestmark = pytest.mark.classroom

LESSONS = [path.stem for path in EXERCISES]
FIRST, LAST = "01_best_fit_line", LESSONS[-1]
FULL = 13  # lesson 01: six worked answers at 2 points, and a choice at 1

NOISY = """
import logging, sys, warnings
warnings.simplefilter("always")
logging.warning("This binds the logger to the kernel's stderr.")

def rss(y, y_hat):
    warnings.warn("careful")
    logging.warning("careful")
    print("careful", file=sys.stderr)
    np.log(np.zeros(1))
    return np.sum((y - y_hat) ** 2)
"""
# Each student hands in the solutions to lesson 01, but for the cell that holds the given text.
CHANGES = {
    "noisy": ("def rss(", NOISY),
    "hard_coded": ("def best_of(", "def best_of(x, y, lines):\n    return (-17.6, 3.9)"),
    "mistaken": ("def residuals(", "def residuals(y, y_hat):\n    return y_hat - y"),
}


class Course:
    def __init__(self, home):
        self.home, self.folder = home, home / "ma classe é"

    def run(self, *arguments, cwd=None, module="nbgrader"):
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", module, *arguments],
            cwd=cwd or self.folder,
            env=private_jupyter(self.home),
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def released(self, lesson):
        return nbformat.read(self.folder / "release" / lesson / f"{lesson}.ipynb", 4)

    def solved(self, lesson):
        notebook = self.released(lesson)
        solutions = {c.id: c.source for c in cells(ROOT / "solutions" / f"{lesson}.ipynb")}
        for cell in notebook.cells:
            if "answer" in cell.metadata.get("tags", []):
                cell.source = solutions[cell.id]
        return notebook

    def hand_in(self, student, lesson, notebook):
        folder = self.folder / "submitted" / student / lesson
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{lesson}.ipynb")

    def export(self):
        self.run("export")
        with (self.folder / "grades.csv").open(encoding="utf-8") as file:
            return {
                (row["student_id"], row["assignment"]): (
                    float(row["score"]),
                    float(row["max_score"]),
                )
                for row in csv.DictReader(file)
            }

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.folder / 'gradebook.db'}")

    def lost(self, student):
        with self.gradebook() as book:
            grades = book.find_submission_notebook(FIRST, FIRST, student).grades
            return {grade.name: grade.score for grade in grades if grade.score < grade.max_score}

    def feedback(self, student, lesson):
        self.run("generate_feedback", lesson, f"--student={student}")
        page = self.folder / "feedback" / student / lesson / f"{lesson}.html"
        return html.unescape(page.read_text(encoding="utf-8"))


def changed(notebook, text, source):
    (cell,) = [cell for cell in notebook.cells if text in cell.source]
    cell.source = source
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    need(find_spec("nbgrader"), f"nbgrader is missing; {GROUP}")
    course = Course(tmp_path_factory.mktemp("nbgrader"))
    course.run("nbgrader", str(course.folder), cwd=course.home, module="linreg_lab.course")
    course.run("generate_assignment", "*")
    for lesson in LESSONS:
        course.hand_in("solved", lesson, course.solved(lesson))
        course.hand_in("untouched", lesson, course.released(lesson))
    for student, change in CHANGES.items():
        course.hand_in(student, FIRST, changed(course.solved(FIRST), *change))
    course.hand_in("edited_check", FIRST, changed(course.released(FIRST), 'check("rss"', "pass"))
    course.run("autograde", "*")
    course.grades = course.export()
    return course


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solutions_earn_every_autograded_point(course, lesson):
    score, most = course.grades["solved", lesson]
    assert score == most - PROJECT_POINTS * (lesson == LAST) > 0


@pytest.mark.parametrize("lesson", LESSONS)
def test_an_untouched_notebook_earns_nothing(course, lesson):
    with course.gradebook() as book:
        grades = book.find_submission_notebook(lesson, lesson, "untouched").grades
        assert {grade.auto_score for grade in grades if grade.cell_type == "code"} == {0}
    assert course.grades["untouched", lesson][0] == 0


def test_a_right_answer_that_warns_earns_full_marks(course):
    assert course.grades["noisy", FIRST] == (FULL, FULL)


def test_a_hard_coded_function_loses_that_exercise_alone(course):
    assert course.lost("hard_coded") == {"best_of": 0}
    assert course.grades["hard_coded", FIRST] == (FULL - 2, FULL)


def test_an_edited_check_is_put_back(course):
    assert course.lost("edited_check")["rss"] == 0


def test_feedback_names_the_mistake_with_no_traceback(course):
    page = course.feedback("mistaken", FIRST)
    assert course.lost("mistaken") == {"residuals": 0}
    assert "Your signs are reversed" in page
    assert re.search(r"Your signs.{,70}\n.*has a positive one", page), "the message should wrap"
    assert "most recent call last" not in page


def test_feedback_shows_an_explorer_as_its_still(course):
    page = course.feedback("solved", "03_cost_and_gradient_descent")
    assert "ll-still" in page and "widget-view" not in page


def test_the_project_waits_for_a_grade_by_hand_which_is_then_exported(course):
    with course.gradebook() as book:
        grades = book.find_submission_notebook(LAST, LAST, "solved").grades
        (project,) = [grade for grade in grades if grade.needs_manual_grade]
        project.manual_score = PROJECT_POINTS
        book.db.commit()
    score, most = course.export()["solved", LAST]
    assert score == most


@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader's exchange does not run on Windows")
def test_work_and_feedback_travel_through_the_exchange(course):
    exchange, desk = course.home / "exchange", course.home / "desk"
    for folder in (exchange, desk, course.home / "JUPYTER_CONFIG_DIR"):
        folder.mkdir(exist_ok=True)
    settings = documented("# /etc/jupyter/nbgrader_config.py")
    (course.home / "JUPYTER_CONFIG_DIR" / "nbgrader_config.py").write_text(
        f"{settings}c.Exchange.root = {str(exchange)!r}\n", encoding="utf-8"
    )
    course.run("release_assignment", FIRST)
    course.run("fetch_assignment", FIRST, cwd=desk)
    work = desk / FIRST / f"{FIRST}.ipynb"
    nbformat.write(changed(nbformat.read(work, 4), *CHANGES["mistaken"]), work)
    assert "Your signs are reversed" in course.run("validate", str(work), cwd=desk)
    course.run("submit", FIRST, cwd=desk)
    course.run("collect", FIRST)
    for step in ("autograde", "generate_feedback", "release_feedback"):
        course.run(step, FIRST, f"--student={getpass.getuser()}")
    course.run("fetch_feedback", FIRST, cwd=desk)
    (page,) = (desk / FIRST / "feedback").rglob("*.html")
    assert "Your signs are reversed" in page.read_text(encoding="utf-8")
