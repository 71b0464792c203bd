"""Pictures for feedback and quizzes, each drawn twice: as SVG, and as text for a terminal."""
