"""Read a time zone from a place, a zone's name or an offset."""

import re
from collections import Counter
from datetime import timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.habit import places
from bot.habit.phrase.words import MAX_CHARACTERS, plain, refuse_long, suggesting
from bot.habit.places import Place, name_key
from bot.habit.words import quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError

# A place this many times larger than its namesakes is taken to be the one meant.
DOMINANCE = 20
MAX_SUGGESTIONS = 25
_COMMON = ("Los Angeles", "Chicago", "New York", "London", "Berlin", "Mumbai", "Tokyo", "Sydney")

# People say "EST" all year round, so an abbreviation means a place, with its clock changes.
_ABBREVIATIONS = {
    "utc|z|zulu|universal|coordinated universal": "UTC",
    "gmt|greenwich mean": "Europe/London UTC",
    "bst|british": "Europe/London",
    "wet|western european": "Europe/Lisbon",
    "cet|cest|mez|mesz|central european|central europe": "Europe/Berlin",
    "eet|eest|eastern european": "Europe/Athens",
    "msk": "Europe/Moscow",
    "et|est|edt|eastern|east coast": "America/New_York",
    "ct|cdt|central": "America/Chicago",
    "cst": "America/Chicago America/Mexico_City Asia/Shanghai",
    "mt|mdt|mountain": "America/Denver",
    "mst": "America/Denver America/Phoenix",
    "pt|pst|pdt|pacific|west coast": "America/Los_Angeles",
    "akst|akdt": "America/Anchorage",
    "hst": "Pacific/Honolulu",
    "adt|atlantic": "America/Halifax",
    "ast": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "nst|ndt": "America/St_Johns",
    "brt": "America/Sao_Paulo",
    "wat|west africa": "Africa/Lagos",
    "cat|central africa": "Africa/Maputo",
    "eat|east africa": "Africa/Nairobi",
    "sast": "Africa/Johannesburg",
    "gst|gulf": "Asia/Dubai",
    "pkt": "Asia/Karachi",
    "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "indian": "Asia/Kolkata",
    "npt": "Asia/Kathmandu",
    "ict": "Asia/Bangkok",
    "wib": "Asia/Jakarta",
    "sgt": "Asia/Singapore",
    "hkt": "Asia/Hong_Kong",
    "pht": "Asia/Manila",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "awst": "Australia/Perth",
    "acdt": "Australia/Adelaide",
    "acst": "Australia/Adelaide Australia/Darwin",
    "aedt": "Australia/Sydney",
    "aet|aest|australian eastern": "Australia/Sydney Australia/Brisbane",
    "nzt|nzst|nzdt": "Pacific/Auckland",
}
_ABBREVIATED = {
    name: zones.split() for names, zones in _ABBREVIATIONS.items() for name in names.split("|")
}
_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)?([+-])(\d\d?)(?:[:.,h]?(\d\d)|[.,](5))?h?", re.ASCII)
_AROUND_A_NAME = re.compile(
    r"^(?:(?:im|i am|i live) )?in |(?: standard| daylight| summer)? time ?(?:zone)?$"
)


@cache
def zone_of(key: str) -> tzinfo:
    """The zone behind a key that `read_zone` returned."""
    if offset := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", key):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(key)


@suggesting("Berlin", "UTC+2")
def read_zone(text: str) -> str:
    """An IANA name, or a fixed offset such as "UTC+05:30"."""
    refuse_long(text)
    if offset := _OFFSET.fullmatch(re.sub(r"[\s()“”\"]|\.$", "", plain(text))):
        return _fixed(offset)
    key = name_key(text)
    if not key:
        raise UnreadableError("I need a city or a time zone.")
    if "/" in text and key in _iana():
        return _iana()[key]
    bare = _AROUND_A_NAME.sub("", key)
    choices = _choices(key) or _choices(bare)
    if len(choices) == 1:
        return choices[0].phrase
    if choices:
        raise AmbiguousError(
            f"Which one is {quoted(text)}? Pick one, or type your nearest big city.", choices[:5]
        )
    if guesses := _guesses(bare):
        raise AmbiguousError(
            f"I don't know {quoted(text)}. Pick one if it keeps your time, "
            "or type your nearest big city.",
            guesses[:5],
        )
    raise UnreadableError(
        f"I don't know {quoted(text)}. Your nearest big city or an offset from UTC will do."
    )


def suggest_zones(typed: str) -> list[str]:
    """Phrases that complete what has been typed so far, the likeliest first."""
    key = name_key(typed[:MAX_CHARACTERS])
    if not key:
        return list(_COMMON)
    found = [
        place
        for place in places.starting_with(key.split()[0], 500)
        if name_key(place.label).startswith(key)
    ]
    # Then the places that only another of their spellings matches.
    found += places.starting_with(key, MAX_SUGGESTIONS)
    phrases = [place.label.partition(":")[0] for place in found]
    zones = [zone for name, zone in _iana().items() if name.startswith(key) and "/" in zone]
    if key in _ABBREVIATED or not (phrases or zones):
        phrases = _readings(typed) + phrases
    ranked = zones + phrases if "/" in typed else phrases + zones
    return list(dict.fromkeys(ranked))[:MAX_SUGGESTIONS]


def _readings(text: str) -> list[str]:
    try:
        return [read_zone(text)]
    except AmbiguousError as error:
        return [candidate.phrase for candidate in error.candidates]
    except UnreadableError:
        return []


@cache
def _iana() -> dict[str, str]:
    """Every zone by its name and by its last part. The package's list is the same on any host."""
    zones = files("tzdata").joinpath("zones").read_text().split()
    # The keys of "GMT+2" and "GMT-2" would be the same; offsets are read before names.
    zones = [zone for zone in zones if zone != "Factory" and not re.search(r"[+-]\d", zone)]
    cities = {name_key(zone.rpartition("/")[2]): zone for zone in zones}
    # Australia/North and its like end in no place's name.
    for word in ("north", "south", "east", "west", "center", "general", "continental"):
        cities.pop(word, None)
    return cities | {name_key(zone): zone for zone in zones}


def _fixed(offset: re.Match[str]) -> str:
    inverted, sign, hours, digits, half = offset.groups()
    minutes = 30 if half else {"50": 30, "75": 45}.get(digits) or int(digits or 0)
    # IANA's Etc/GMT+2 is two hours behind.
    ahead = (sign == "+") != bool(inverted)
    size = int(hours) * 60 + minutes
    if minutes not in (0, 30, 45) or size > (14 if ahead else 12) * 60:
        raise UnreadableError("No place has that offset: they run from UTC-12 to UTC+14.")
    return f"UTC{'+' if ahead else '-'}{int(hours):02}:{minutes:02}" if size else "UTC"


def _choices(key: str) -> list[Candidate]:
    if key in _ABBREVIATED:
        return [_zone_candidate(zone) for zone in _ABBREVIATED[key]]
    if found := places.named(key):
        return _contenders(found)
    if key in _iana():
        return [_zone_candidate(_iana()[key])]
    return _contenders(_qualified(key))


def _contenders(found: list[Place]) -> list[Candidate]:
    """Regions always count, as their rows are the zones that one name really covers."""
    return _one_per_zone(
        [
            place
            for place in found
            if place.is_region or place.population * DOMINANCE > found[0].population
        ]
    )


def _qualified(key: str) -> list[Place]:
    """The places meant by "portland oregon usa": a name, and regions that it lies in."""
    for name, region in _splits(key):
        found = places.named(name) or _qualified(name)
        regions = [place.code for place in places.named(region) if place.is_region]
        inside = [
            place
            for place in found
            if place.code.startswith(tuple(regions)) or region.upper() in place.code.split("-")
        ]
        if inside:
            return inside
    return []


def _splits(key: str) -> list[tuple[str, str]]:
    """Each way to part a name from a region after it, the longest region first."""
    words = key.split()
    cuts = range(1, len(words)) if len(words) <= 8 else ()
    return [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in cuts]


def _guesses(key: str) -> list[Candidate]:
    """What to offer for an unknown name: its region, the part that is known, or a near miss."""
    for _, region in _splits(key):
        if regions := [place for place in places.named(region) if place.is_region]:
            return _one_per_zone(regions)
    for name, _ in reversed(_splits(key)):
        if found := places.named(name):
            return _one_per_zone(found)
    near = [
        place
        for match in get_close_matches(key, places.keys_like(key), n=20, cutoff=0.8)
        for place in places.named(match)
        if name_key(place.name) == match
    ]
    near.sort(key=lambda place: -place.population)
    zones = [_iana()[match] for match in get_close_matches(key, _iana(), n=2, cutoff=0.85)]
    return _one_per_zone(near) or [_zone_candidate(zone) for zone in zones]


def _one_per_zone(found: list[Place]) -> list[Candidate]:
    labels: dict[str, str] = {}
    for place in found:
        labels.setdefault(place.zone, place.label)
    # Namesakes in one country are told apart by their zones.
    twins = {label for label, count in Counter(labels.values()).items() if count > 1}
    return [
        Candidate(
            f"{label} ({_zone_candidate(zone).label} time)" if label in twins else label, zone
        )
        for zone, label in labels.items()
    ]


def _zone_candidate(zone: str) -> Candidate:
    return Candidate(zone.rpartition("/")[2].replace("_", " "), zone)
