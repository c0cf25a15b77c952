"""Short things that people say to a bot, and which are no account of their work."""

import re
from enum import Enum, auto


class Remark(Enum):
    HELLO = auto()
    THANKS = auto()
    NO = auto()
    START = auto()
    LATER = auto()
    SKIP = auto()
    DONE = auto()
    STUCK = auto()
    RESUME = auto()


_SPELLINGS = {
    Remark.HELLO: "hi|hello|hey|good (morning|evening)",
    Remark.THANKS: "ok|okay|thanks|thank you|thx|(ok|okay),? thanks|👍",
    Remark.NO: "no|nope|no,? thanks",
    Remark.START: "start|begin|go|let's go",
    Remark.LATER: "later|not now|snooze",
    Remark.SKIP: "skip( it| today| tonight)?|not (today|tonight)",
    Remark.DONE: "(i'?m |i am |all )?(done|finished)",
    Remark.STUCK: "(i'?m |i am )?stuck",
    Remark.RESUME: "resume|unpause|(i'?m |i am )back",
}
_WHEREABOUTS = re.compile(
    r"(?:(?:i'?m|i am)(?: now| back)? in|back in|(?:just )?(?:landed|arrived) in) (.{2,40}?)"
    r"(?: now| today| this week| (?:for|until|till) .*)?"
)


def read_remark(text: str) -> Remark | None:
    said = _plain(text)
    return next((each for each, spelt in _SPELLINGS.items() if re.fullmatch(spelt, said)), None)


def read_whereabouts(text: str) -> str | None:
    """The place in “I'm in Tokyo this week”."""
    found = _WHEREABOUTS.fullmatch(_plain(text))
    return found[1] if found else None


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).rstrip(".!")
