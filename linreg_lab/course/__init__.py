"""The `linreg-lab` command: start, build, slides and nbgrader."""
