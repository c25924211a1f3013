"""Finding people's names: in Chinese text by a learned model, in other scripts and in file names by rule."""
