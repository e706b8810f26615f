"""Versions up to 12.3.

The game also has steps to 2, 5, 9 and 9.5, and never reaches them: it sorts its steps as text, so 10 comes first.
"""

def refund_autobuyers(save):
    bought = [buyer for buyer in save.get("autobuyers") if type(buyer) == "dict"]
    refunded = sum([buyer["cost"] - 1 for buyer in bought], big(save.get("infinityPoints")))
    why = reason("The autobuyers are taken back for a refund, and must be bought again.")
    save.set("infinityPoints", refunded, why = why)
    save.set("autobuyers", list(range(1, 13)), why = why)

def weaken_study_72(_):
    """The game divides by the sacrifice boost of the game that is open, not this save's. In a new game that is 1."""

def steepen_time_dimensions(save):
    for tier, start, rate in [(1, 1, 3), (2, 5, 9), (3, 100, 27), (4, 1000, 81)]:
        for dimension in save.each("timeDimension%d" % tier):
            if big(dimension.get("cost")) > big("1e300"):
                price = big(rate * 2.2).pow(dimension.get("bought")) * start
                dimension.set("cost", price, why = reason("Time Dimensions past 1e300 became dearer."))

def take_back_achievement_36(save):
    earned = save.get("achievements")
    if any([type(name) == "string" and "s" in name and len(name) <= 3 for name in earned]):
        position = earned.index("r36") if "r36" in earned else len(earned) - 1
        save.drop(
            "achievements.%d" % position,
            why = "A save with a secret achievement loses Claustrophobic, or its newest achievement if it lacks that.",
        )

BEFORE_REALITY = [
    below(1, refund_autobuyers, "Refund the autobuyers", verified = False),
    below(10, weaken_study_72, "Weaken study 72"),
    below(12, steepen_time_dimensions, "Steepen the prices of Time Dimensions"),
    below(12.1, take_back_achievement_36, "Take back achievement 36"),
]
