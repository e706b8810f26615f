"""The ways in which the game's steps read and write. `fields` is always {path: value}."""

TABLES = data("scaling-laws/tables.json")

def supply(save, fields):
    """Adds the fields that are missing."""
    for path, value in fields.items():
        save.default(path, value)

def reset(save, fields):
    """Writes the fields, even over a value that a save of this version should not have."""
    supply(save, fields)
    for path, value in fields.items():
        save.set(path, value, why = "The game's own upgrade resets this field, whatever it held.")

def guess(save, fields, why):
    """Writes fields whose true value the save never held."""
    for path, value in fields.items():
        save.assume(path, value, why = why)
        save.set(path, value, why = why)

def derive(save, path, value):
    """Writes a value that follows exactly from the rest of the save."""
    if save.has(path):
        reset(save, {path: value})
    else:
        save.set(path, value)

def supplies(**fields):
    """A whole step that only supplies fields."""
    return lambda save: supply(save, fields)

def resets(*groups, **fields):
    """A whole step that only resets fields."""
    return lambda save: reset(save, merged(fields, *groups))

def merged(*groups):
    return {path: value for group in groups for path, value in group.items()}

def under(parents, **fields):
    """The same fields below each of several paths."""
    return {parent + "." + name: value for parent in parents for name, value in fields.items()}

def empty(*names):
    return {name: [] for name in names}

def read(save, path, default):
    """Reads as the game does: a missing field has its default."""
    value = save.get(path)
    return default if value == None else value

def has_played(save):
    return read(save, "dayIndex", 0) > 0

def ledger_is_wide(save, columns):
    return save.count("ledgerAmounts") == columns * save.count("ledgerMonths")

def shares_fit(save):
    """The game keeps market shares only for 5 segments, 14 owners and 5 model types."""
    return save.count("segmentShares") in (0, 5 * 14 * 5)
