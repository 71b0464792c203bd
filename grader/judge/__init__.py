"""Exercises, and the judging of a submission against one.

`catalog` finds exercises, `grading` scores a submission, `feedback` explains a wrong one and
`audit` tests the exercises themselves. Expected answers and scores never leave this process.
"""
