"""Rules: what they are, how a set of them decides, and how they are learned."""
