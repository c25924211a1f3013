"""What is claimed, what is ordered, and the outcome that follows from comparing them."""
