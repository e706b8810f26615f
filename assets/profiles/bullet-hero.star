"""Bullet Hero 1.3.0. Every domain is an envelope {"g": generation, "v": payload}, and all share one counter."""

load("bullet-hero/fixtures.star", "FIXTURES")

# Settings

CONTROLS_DROPPED = {
    "priority": "The order of input devices is no longer a setting.",
    "common.selection": "The input device is no longer chosen here.",
    "common.manual_device": "The input device is no longer chosen here.",
    "gamepad.dash_buttons": "The gamepad's dash buttons are no longer a setting.",
    "device_gyro.axis_mapping": "The gyroscope's axes are no longer a setting.",
    "device_gyro.calibrate_on_start": "The gyroscope's calibration is no longer saved.",
    "device_gyro.tilt_cntr_x": "The gyroscope's calibration is no longer saved.",
    "device_gyro.tilt_cntr_y": "The gyroscope's calibration is no longer saved.",
}

SETTINGS_INVENTED = {
    "graphics.colliders_mode": (
        {"active": False, "color": [0, {"r": 1.0, "g": 0.25, "b": 0.2, "a": 0.6}], "use_alpha": True, "background": [0, {"r": 0.15, "g": 0.15, "b": 0.15}]},
        "The collider view is new. It starts switched off, in the game's colours.",
    ),
    "iface.levels_layout": (0, "The player never chose a layout for the menu's levels. They are shown as a grid."),
    "game_editor.iface.levels_layout": (1, "The player never chose a layout for the editor's levels. They are shown as a list."),
    "game_editor.publishing": ({"lang": 0}, "The player never chose a language to publish in. English is used."),
    "tutorial_completed": (False, "The settings do not say whether the tutorial was played. It counts as not completed."),
}

def split_cursor_return(settings):
    shared = "controls.common.cursor_return"
    mouse, touch = "controls.keyboard_mouse.cursor_return", "controls.touchscreen.cursor_return"
    if settings.get(shared) == True and not settings.has(mouse):
        settings.copy(shared, mouse)
    settings.set(mouse, True, why = "Cursor return was one setting for every device. The mouse's own is now switched on.")
    if settings.has(shared) and settings.get(touch) != settings.get(shared):
        settings.drop(touch, why = "The touchscreen takes the cursor return that every device shared.")
    settings.move(shared, touch)
    settings.default(touch, False)

def sensitivity(angle):
    return float32(math.sin(math.radians(20)) / math.sin(math.radians(max(5, min(angle, 90)))))

def rework_gyro(settings):
    mode, angle, sens = ["controls.device_gyro." + key for key in ["mode", "max_tilt_ang", "sens"]]
    settings.default(mode, 2)
    if settings.get(mode) != 0:
        settings.set(mode, 2, why = "Only the Absolute and Direction modes are left, so this one becomes Direction.")
    settings.drop(sens, why = "The gyroscope's old sensitivity is replaced by one computed from its largest tilt angle.")
    if settings.has(angle):
        settings.assume(angle, 20, why = "The largest tilt angle was blank, so it counts as the default of 20 degrees.")
    settings.move(angle, sens)
    settings.convert(sens, float)
    settings.convert(sens, sensitivity)
    settings.default(sens, sensitivity(20))

def rework_controls(settings):
    for path, why in CONTROLS_DROPPED.items():
        settings.drop("controls." + path, why = why)
    split_cursor_return(settings)
    rework_gyro(settings)
    for path, (value, why) in SETTINGS_INVENTED.items():
        settings.assume(path, value, why = why)

# Metadata and statistics

NEVER = "0001-01-01T00:00:00"

def label_resources(meta):
    meta.default("ai_generated", 0)
    for resource in meta.each("resources_meta.#"):
        if resource.kind("") == "NoneType":
            resource.drop("", why = "Empty resource records are removed.")
    meta.default("resources_meta.#.resource_guid", "00000000-0000-0000-0000-000000000000")
    meta.default("resources_meta.#.ai_generated", 0)

def add_difficulty(meta):
    meta.default("difficulty", 0)

def add_tutorial(statistics):
    statistics.default("tutorial", {"completions": 0, "first_completed_utc": NEVER, "last_completed_utc": NEVER})

def add_no_collision(statistics):
    statistics.default("records.#.k.no_collision", False)

def allow_skins(_manifest):
    """`categories` gains a flag for skins, which no older profile has."""

def check_model_generation(manifest):
    if manifest.kind("model_generation") == "int" and manifest.get("model_generation") > 3:
        manifest.error(
            "model_generation",
            "This profile was exported by a newer build, so game 1.3.0 refuses its whole archive.",
            advice = "Import it with the build that exported it.",
        )

# Levels. Generation 0 is a test scaffold that never shipped.

def empty(keys):
    return {key: [] for key in keys.split()}

def new_envelope(parent, key, payload):
    parent.assume(key, {"g": 1, "v": payload}, why = "The scaffold had no such part, so an empty one is added.")

def finish_level(level):
    for key in ["settings", "game", "resources"]:
        level.move("test_" + key, key)
    if level.get("test_audio") == {} and not level.has("audio"):
        # An empty placeholder loses nothing by becoming the new payload.
        level.assume("audio", {"g": 1}, why = "The scaffold had no audio tracks, so an empty list is added.")
        level.move("test_audio", "audio.v")
        level.default("audio.v.tracks", [])
    level.drop("test_audio", why = "The game does not read the scaffold's audio.")
    new_envelope(level, "audio", empty("tracks"))
    limits = {key: 0 for key in ["instances", "shapes_opaque", "shapes_transparent", "eff", "texts", "tracks"]}
    new_envelope(level, "hints", {"limits": limits, "fontchrs": []})

def finish_settings(settings):
    settings.move("test_fps", "fps")
    settings.default("fps", 0)
    settings.assume("fps", 0, why = "The frame rate was blank, so it counts as the default of 0.")
    settings.assume("fdur", settings.get("fps") * 10, why = "The scaffold had no length, so the level lasts ten seconds.")
    for key, value in {"idctr": 1, "aidctr": 1, "seed": 0, "orientation": 1}.items():
        settings.assume(key, value, why = "The scaffold had no such setting. It starts as in a new level, even if objects exist.")

def finish_game(game):
    game.move("test_game_events", "events")
    game.move("test_objects", "objs")
    new_envelope(game, "camera_events", empty("pos rot zoom pv shake"))
    new_envelope(game, "postprocessing_events", {"a": True} | empty("blm chr vgn lns grn mbr ccv lgg smh wbl agl dgl"))
    new_envelope(game, "player_events", empty("velocity velocity_point visibles controls collisions sz spd"))

def start_over(payload, keys, why):
    for key in payload.keys(""):
        payload.drop(escape(key), why = why)
    for key, value in empty(keys).items():
        payload.default(key, value)

def finish_events(events):
    start_over(events, "markers beats checkpoints screen_limits backgrounds themes", "The game reads nothing from a scaffold's events.")

def finish_resources(resources):
    start_over(resources, "textures fonts audios shapes themes eff prefabs", "The scaffold's resources have no place in a real level.")

# Recognition

# Each kind of file, as `envelope` declares it below.
KINDS = []

def is_envelope(file):
    return file.kind("v") == "dict" and (file.has("g") or file.count("") == 1)

def is_bullet_hero(file):
    if not is_envelope(file):
        return False
    for kind in KINDS:
        if file.file_name.lower() in kind["names"]:
            # Other games have a settings.json too, so the name alone claims only a file that no step would change.
            is_old = file.kind("g") == "int" and file.get("g") < kind["current"]
            return not is_old or any([file.has("v." + key) for keys in kind["keys"] for key in keys])
    return any([all([file.has("v." + key) for key in keys]) for kind in KINDS for keys in kind["keys"]])

# A name is [variant, text], where the text is plain or in several languages.
AUTHOR_TEXTS = ["name.1.v", "name.1.strs.#.v", "url"]

profile(
    name = "bullet-hero",
    title = "Bullet Hero",
    recognise = is_bullet_hero,
    resembles = is_envelope,
    envelope = [
        field("Author's version", "v.vrs", note = "not a generation"),
        field("Needs generation", "v.min_generation"),
        field("Model generation", "v.model_generation"),
        field("Level id", "v.level_id"),
    ],
    builds = [
        build("1.0.0", 1, label = "gv 1.0.0, mg 1"),
        build("1.1.0", 2, label = "gv 1.1.0, mg 2"),
        build("1.3.0", 3, label = "gv 1.3.0, sv 1.3.0, mg 3"),
    ],
    target = "1.3.0",
    # The limit is the highest generation among Level and the domains inside it.
    bundle = bundle(files = ["metadata.json", "level.json"], gate = gate("metadata.json", "v.min_generation", limit = 1)),
    private = [authors + ".#." + text for authors in ["v.authors", "v.resources_meta.#.authors"] for text in AUTHOR_TEXTS],
    float32 = ["v.audio.*", "v.controls.*.sens", "v.controls.*.dead_zone", "v.controls.*.smoothing", "v.duration"],
    folders = {"windows": ["%USERPROFILE%/AppData/LocalLow/vertoker/Bullet Hero"]},
    skip = ["backups/*/*"],
    fixtures = FIXTURES,
)

def envelope(name, current, files = [], keys = [], **rest):
    """The game reads an odd generation as current, with a warning, so every domain is lenient."""
    domain(name, generation = "g", payload = "v", current = current, lenient = True, files = files, keys = keys, **rest)
    KINDS.append({"names": [path.split("/")[-1] for path in files], "keys": keys, "current": current})

def renamed(name, old, new):
    """A child that the parent's step from 0 moves."""
    return [child(name, old, at = [0]), child(name, new, at = [1])]

def since_1(**paths):
    return [child(name, path, at = [1]) for name, path in paths.items()]

# Files. An exact name decides first, then telltale keys, then a pattern.

envelope(
    "Level", 1,
    files = ["level.json", "backup_level_*.json"],
    keys = [["settings", "game", "resources"], ["test_game"]],
    children = renamed("LevelSettings", "test_settings", "settings") + renamed("GameLevel", "test_game", "game") +
               renamed("LevelResources", "test_resources", "resources") + since_1(AudioLevel = "audio", LevelHints = "hints"),
    steps = [step(0, 1, finish_level, "Finish the level")],
)
envelope(
    "LevelMeta", 3,
    files = ["metadata.json"],
    keys = [["level_id", "resources_meta"]],
    steps = [step(1, 2, label_resources, "Label resources"), step(2, 3, add_difficulty, "Add difficulty")],
)
envelope("UserSettings", 2, files = ["settings.json"], keys = [["general", "controls"]], steps = [step(1, 2, rework_controls, "Rework the controls")])
envelope("GameStatistics", 2, files = ["stats/statistics.json"], keys = [["totals", "streaks"]], steps = [step(1, 2, add_tutorial, "Count tutorial runs")])
envelope("AchievementsRecord", 2, files = ["stats/achievements.json"], keys = [["unlocked"]])
envelope("LevelStatistics", 2, files = ["stats/*.json"], keys = [["level_id", "records"]], steps = [step(1, 2, add_no_collision, "Mark runs without collisions")])
envelope("ResourceCollection", 2, files = ["collection.json"], keys = [["collection_id"]])
envelope(
    "ProfileManifest", 3,
    files = ["profile.json"],
    keys = [["model_generation", "categories"]],
    steps = [step(2, 3, allow_skins, "Allow skins")],
    checks = [check_model_generation],
)
envelope("CloudManifest", 2, files = ["cloud.json"], keys = [["levels"]])
envelope("AvatarSkinSelection", 3, files = ["skins/selection.json"], keys = [["skin"]])
envelope("AvatarSkin", 3, files = ["skins/*.json"], keys = [["mask", "cells"]])
envelope("AvatarSkinPack", 3, keys = [["skins"]], children = [child("AvatarSkin", "skins.#")])
envelope("DeviceProfile", 3, files = ["device_profile.json"], keys = [["benchmark_version"]])
envelope("PublishProfile", 1, keys = [["profile_key"]])
envelope(
    "ClipboardData", 1,
    keys = [["content", "key_objs"]],
    children = since_1(GameEvents = "game_keys", CameraEvents = "camera_keys", PostProcessingEvents = "postprocessing_keys", PlayerEvents = "player_keys"),
)

# Inside a level

envelope("LevelSettings", 1, steps = [step(0, 1, finish_settings, "Finish the settings")])
envelope(
    "GameLevel", 1,
    children = renamed("GameEvents", "test_game_events", "events") +
               since_1(CameraEvents = "camera_events", PostProcessingEvents = "postprocessing_events", PlayerEvents = "player_events"),
    steps = [step(0, 1, finish_game, "Add the event tracks")],
)
envelope("GameEvents", 1, steps = [step(0, 1, finish_events, "Start the events")])
envelope("CameraEvents", 1)
envelope("PostProcessingEvents", 1)
envelope("PlayerEvents", 1)
envelope("AudioLevel", 1)
envelope("LevelHints", 1)
envelope(
    "LevelResources", 1,
    children = since_1(CompositeShape = "shapes.#", ThemeData = "themes.#", EffectData = "eff.#", Prefab = "prefabs.#"),
    steps = [step(0, 1, finish_resources, "Start the resources")],
)

# Inside a level's resources, or files of their own

envelope("CompositeShape", 1, files = ["shapes/*.json"], keys = [["shid"]])
envelope("ThemeData", 1, files = ["themes/*.json"], keys = [["thid"]])
envelope("EffectData", 1, files = ["effects/*.json"], keys = [["eid"]])
envelope("Prefab", 1, files = ["prefabs/*.json"], keys = [["pfid"]])

overview(file = "bullet-hero/overview.star")
