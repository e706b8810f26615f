"""Bullet Hero 1.3.0's binary files. Only their generation can be read, so there are no steps."""

# Each domain that can be a file, and its newest generation. A test holds these to bullet-hero.star.
CURRENT = {
    "Level": 1, "LevelMeta": 3, "UserSettings": 2, "GameStatistics": 2, "AchievementsRecord": 2, "LevelStatistics": 2,
    "ResourceCollection": 2, "ProfileManifest": 3, "CloudManifest": 2, "AvatarSkinSelection": 3, "AvatarSkin": 3,
    "AvatarSkinPack": 3, "DeviceProfile": 3, "PublishProfile": 1, "ClipboardData": 1,
    "CompositeShape": 1, "ThemeData": 1, "EffectData": 1, "Prefab": 1,
}

def is_blob(file):
    if not file.has("generation") or file.count("") != 2:
        return False
    return any([file.has(name) and "unread bytes" in str(file.get(name)) for name in CURRENT])

profile(
    name = "bullet-hero-blob",
    title = "Bullet Hero (.blob)",
    recognise = is_blob,
    # Unread bytes may hold an author's name. They cannot be masked, so a redacted copy is refused.
    private = list(CURRENT),
    fixtures = [fixture("bullet-hero-blob/level.blob", expected = "bullet-hero-blob/level.blob")],
)

[domain(name, generation = "generation", current = current, keys = [["generation", name]]) for name, current in CURRENT.items()]
