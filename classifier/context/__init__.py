"""A second look at a method's ranking, in the light of a row's other columns."""
