"""signatures.py OLD NEW: fails if the package in the second folder has lost a name or a parameter."""

import sys

import griffe

old, new = (
    griffe.load("crownhead", search_paths=[folder], allow_inspection=False, resolve_aliases=True)
    for folder in sys.argv[1:]
)
# The list of public names is a value that grows, and each name in it is compared anyway.
breaks = [
    found.explain()
    for found in griffe.find_breaking_changes(old, new)
    if found.obj.name != "__all__"
]
sys.exit("\n".join(breaks) or None)
