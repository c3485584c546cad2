"""Django's formats for each language, changed so that every time says its zone."""
