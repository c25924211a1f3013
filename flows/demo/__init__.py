"""A first run on invented judgments. They show the plumbing, and say nothing of accuracy."""
