"""For the lecturer: handing out the course, grading it, and printing drills."""
