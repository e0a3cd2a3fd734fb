"""One module a lesson, named `lesson_NN`, each with `EXERCISES` and `QUESTIONS`."""
