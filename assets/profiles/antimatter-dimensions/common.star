"""How the game's own code writes a value."""

MAX = 1.7976931348623157e308  # "never", as a best time

# What JavaScript's arithmetic makes of a missing value.
MISSING = float("nan")

OVERWRITTEN = reason("The save already held a value here, which the game overwrites when it updates the save.")

def tables():
    return data("antimatter-dimensions/tables.json")

def stored(value):
    """Gives a value as the game stores it: infinity as text, and any other number that JSON lacks as null."""
    if type(value) == "float":
        return {"Infinity": "Infinity", "-Infinity": None, "NaN": None}.get(js.string(value), value)
    return value

def put(save, path, value, why = None):
    save.set(path, stored(value), why = why, replaces = OVERWRITTEN)

def carry(save, renames):
    """Moves values. Where the old one is missing, the game leaves out the new one too, even if it has a default."""
    for old, new in renames.items():
        if save.has(old):
            save.move(old, new, replaces = OVERWRITTEN)
        else:
            save.drop(new, why = OVERWRITTEN)

def given(value, otherwise):
    return otherwise if value == None else value
