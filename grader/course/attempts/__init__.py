"""Where marks come from: a module for each kind of item.

Each has a `KIND`, and an `ATTEMPTS` query over all that may earn a mark, with the columns `id`,
`course_id`, `enrolment_id`, `content_id`, `item_id` (null for practice), `received_at`,
`fraction` (of the full score; null until it is marked), and `too_late` and `refunded` as a
submission has them.
"""
