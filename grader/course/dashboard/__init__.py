"""What to teach again, and who needs help. All of it is read afresh from the gradings.

A student stands, on an exercise, at their best score. Their mistakes are those of their latest
graded submission, until one earns full marks.
"""
