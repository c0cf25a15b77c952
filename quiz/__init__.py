"""Reading answers, grading and review scheduling. Pure: no clock, database or NumPy."""
