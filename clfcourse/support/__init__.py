"""What the textbook stands on: argument checks, parameters, and text for the screen."""
