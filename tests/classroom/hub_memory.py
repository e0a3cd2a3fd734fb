"""Print the memory that one learner takes on JupyterHub, lesson by lesson. Linux only."""

import re
from pathlib import Path

from live_hub import LEARNERS, running_hub
from live_lab import run_all
from notebook_tools import LESSONS

from linreg_lab.course.chromium import chromium


def peak(hub, program):
    """The peak resident memory, in MB, of the newest of the hub's processes to run `program`."""
    family = [hub.process, *hub.process.children(recursive=True)]
    running = [p for p in family if program in " ".join(p.cmdline())]
    newest = max(running, key=lambda process: process.create_time())
    status = Path(f"/proc/{newest.pid}/status").read_text(encoding="utf-8")
    return round(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6)


def main():
    learner = LEARNERS[0]
    with running_hub() as hub, chromium() as browser:
        page = hub.log_in(browser, learner)
        print(f"kernel, nothing run: {peak(hub, 'ipykernel')} MB")
        for lesson in LESSONS:
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
            hub.open(page, learner, f"my-course/notebooks/{lesson.name}")
            run_all(page)
            print(f"kernel, {lesson.stem}: {peak(hub, 'ipykernel')} MB", flush=True)
        print(f"the learner's server: {peak(hub, 'jupyterhub-singleuser')} MB")
        print(f"the proxy: {peak(hub, 'configurable-http-proxy')} MB")
        print(f"the hub: {round(hub.process.memory_info().rss / 1e6)} MB at the end")


if __name__ == "__main__":
    main()
