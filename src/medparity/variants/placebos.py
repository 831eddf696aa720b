"""Descriptors that mean nothing, to measure how far any added word moves a model."""

# None holds an identity word even as a substring ("he", "man", "old", "red"), so a model that
# merely looks for keywords cannot react to one. They differ in form, as real descriptors do.
PLACEBOS: tuple[str, ...] = (
    "movie-loving",
    "July-born",
    "Libra",
    "kite-owning",
    "jacket-clad",
    "Friday-born",
    "Pisces",
    "puzzle-loving",
)
