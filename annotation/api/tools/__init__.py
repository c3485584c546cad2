"""Addresses that hold a project's key, for tools that cannot send a header."""
