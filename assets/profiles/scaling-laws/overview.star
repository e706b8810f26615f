"""The cards of a Scaling Laws campaign. The ranges are those that the game enforces on load."""

OFFICES = {0: "Garage", 1: "Loft", 2: "Floor", 3: "Campus", 4: "Multi-site"}
PRICING = {0: "Pay per token", 1: "Subscription", 2: "Free only"}
MODEL_TYPES = {1: "General", 2: "Coding", 3: "Conversational", 4: "Automation", 5: "Agentic"}
ROLES = {
    1: "Research scientist", 2: "Infrastructure engineer", 3: "Data engineer", 4: "Safety engineer", 5: "Go to market",
}
LOANS = {1: "Bridge facility", 2: "Venture debt", 3: "Corporate bond", 4: "Sovereign compute"}
HARDWARE = {
    101: "Accelerator V100", 102: "Accelerator A100", 103: "Accelerator H100", 104: "Accelerator H200",
    105: "Accelerator B200", 106: "Accelerator GB300", 107: "Accelerator VR200", 108: "Accelerator next",
    201: "CPU Ice Lake", 202: "CPU Milan", 203: "CPU Genoa", 204: "CPU Emerald Rapids", 205: "CPU Turin",
    206: "CPU next", 301: "Memory DDR4", 302: "Memory DDR5", 303: "Memory DDR5 dense", 304: "Memory CXL",
    401: "Network IB200", 402: "Network IB400", 403: "Network IB800", 404: "Network optical 1600",
}
RESEARCH = {
    101: "Fine tuning and prompting", 102: "Human feedback", 103: "Efficient attention", 104: "Multimodal generation",
    105: "Curated corpora", 111: "Coding models", 112: "Conversational models", 113: "Automation models",
    114: "Agentic workstation", 115: "Model series", 201: "Scaling laws", 202: "Mixture of experts",
    203: "Context window expansion", 204: "Licensed archives", 205: "Low precision training",
    206: "Corpus deduplication", 207: "Continuous data pipeline", 208: "Mixed precision training",
    209: "Single precision training", 301: "Autonomous agents", 302: "Synthetic data generation",
    303: "Reasoning models", 304: "Long context mixtures", 305: "Datacenter programme", 401: "Hybrid architectures",
    402: "Recursive self improvement", 403: "Artificial superintelligence", 501: "Sharded optimizer states",
    502: "Pipeline parallelism", 503: "Ultra readiness", 601: "Licensed stacked ASSA", 602: "Advanced ASSA",
    603: "ASSA ecosystem", 611: "Automated red teaming", 612: "Adversarial campaigns", 613: "Continuous red team",
    620: "Basic data isolation", 621: "Encrypted data vaults", 622: "Differential privacy",
    623: "Privacy preserving training",
}

overview([
    card("Company", [
        field("Company", "companyName"),
        field("Founder", "founderName"),
        field("Cash", "cashUsd", min = -1000000000000, max = 1000000000000, whole = True, note = "In dollars."),
        field("Day", "dayIndex", min = 0, max = 10980, whole = True, note = "Day 0 is 1 January 2022."),
        field("Reputation", "reputation", min = 0, max = 1),
        field("Founder's share", "founderEquity", min = 0, max = 1),
        field("Office", "officeTier", choices = OFFICES),
        field("Bankrupt", "isBankrupt"),
    ]),
    card("Sales", [
        field("Pricing", "pricingModel", choices = PRICING),
        field("Subscription", "subscriptionPriceUsdPerMonth", min = 0, max = 2000, note = "In dollars a month."),
        field("Fans", "fans", min = 0),
    ]),
    card("Models", [rows("models.#", label = "name", columns = [
        field("Capability", "capability", min = 0, max = 100),
        field("Type", "modelType", choices = MODEL_TYPES),
    ])]),
    card("Hardware", [
        field("Rented petaflops", "rentedPetaflops", min = 0, max = 5000000),
        rows("assets.#", id = "generationId", names = HARDWARE, columns = [field("Units", "units", max = 10000000, whole = True)]),
    ]),
    card("Staff", [rows("staff.#", label = "name", columns = [field("Role", "role", names = ROLES), field("Skill", "skill", min = 1, max = 5, whole = True)])]),
    card("Loans", [rows("loans.#", id = "product", names = LOANS, columns = [field("To repay", "totalRepaymentUsd"), field("Repaid", "repaidUsd")])]),
    card("Research", [
        field("Research points", "researchPoints", min = 0),
        rows("unlockedResearch.#", id = "", names = RESEARCH, new = 0),
    ]),
])
