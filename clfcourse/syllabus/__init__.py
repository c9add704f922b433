"""Which lectures there are, which of them a class has, and the links between them."""
