"""Quizzes: draw a variant, show it, read the responses and mark them.

    quizzes = Quizzes(catalog)                # .catalog; keep it, since it caches
    quiz = quizzes.quiz("metrics")            # or .ids, or .all() in teaching order
    quiz.title, quiz.manifest.summary, quiz.manifest.unit, quiz.manifest.order
    quiz.version, quiz.max_score, quiz.question_ids
    variant = quiz.draw(seed)                 # a quiz's first draw imports its author's code
    stored = msgspec.json.encode(variant)
    variant = msgspec.json.decode(stored, type=Variant)         # .variants

A `Variant` holds its key, so it stays on the server, and its seed must be unguessable. It is
self-contained: what follows needs no catalog and no author's code.

    for question in variant.questions:        # .id, .type, .points
        form = form_of(question)              # .html: all that a student may see before marking
        response = request.form.getlist(question.id)
        read(question, response)              # .responses: the answer, or Unreadable(message)
        result = mark(question, response)     # .marking: a Mark, which can be stored as JSON too
        review = review_of(question, result)  # .html: the given answer, the key and the solution

A **response** is a list of strings, as a form sends it. Store it as it came. `key_of(question)`, in
`responses`, gives one that earns full marks.

    number, text        one text box               ["0,444"]
    single              radio buttons              ["c"], a `value` from `form.options`
    multiple            tick boxes                 ["a", "d"]
    matching, ordering  a menu for each form.rows  ["b", "", "a"], "" where none is chosen

An unreadable response should cost no attempt: show its message and ask again. Marked all the same,
as when time runs out, it earns nothing. `Mark.wrong_answers` can be counted across variants.

`author` is what a quiz's questions.py imports, `audit` tests a quiz, and `preview` prints one.
"""
