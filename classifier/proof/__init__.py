"""What shows that `auto` keeps its promise on the file at hand."""
