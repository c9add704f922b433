"""For the student: checked exercises, their usual mistakes, and drills."""
