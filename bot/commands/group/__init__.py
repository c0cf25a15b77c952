"""`/group`: studying with other people. See docs/groups.md."""

from typing import Any

from bot import store
from bot.chat import lobby
from bot.chat.command import Action, Answer, Command
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import code
from bot.chat.turn import Turn
from bot.commands.group import belonging, keeping, meeting, pairing, predicting, sharing
from bot.habit.words import quoted

# Each takes a group's id. Some take the words that follow as well.
_WITH_WORDS: dict[str, Action[..., Any]] = {
    "work": meeting.open_meeting,
    "predict": predicting.open_round,
    "pair": pairing.open_pair,
    "zone": keeping.set_zone,
}
_VERBS: dict[str, Action[..., Any]] = {
    **_WITH_WORDS,
    "share": sharing.offer,
    "leave": belonging.leave,
    "off": keeping.ask_off,
    "join": belonging.home,
    "": belonging.home,
}
_SYNONYMS = {"block": "work", "now": "work", "quiz": "predict", "enable": "on", "disable": "off"}


async def group(turn: Turn, text: str) -> Answer:
    word, _, rest = " ".join(text.split()).partition(" ")
    verb = _SYNONYMS.get(word.casefold(), word.casefold())
    if verb == "on":
        return await keeping.turn_on(turn, turn.room, rest) if turn.room else _how_to_begin()
    if verb not in _VERBS:
        known = ", ".join(filter(None, ["on", *_VERBS]))
        raise RefusalError(
            f"/group has no {quoted(word)}. It knows {known}.", [Button("Group", "/group")]
        )
    chosen, words = _VERBS[verb], [rest] if verb in _WITH_WORDS else []

    if turn.room and (here := await lobby.at(turn.db, turn.room)):
        member = await store.groups.member(turn.db, here.id, turn.person.id)
        if not member and verb not in ("off", "zone", "leave"):
            return await lobby.invite(turn.db, here, turn.now)
        groups = [here]
    else:
        # In a room with no group, they would not expect it to happen in another.
        groups = [] if turn.room else await store.groups.of(turn.db, turn.person.id)
    if not groups:
        return _how_to_begin()
    if len(groups) > 1:
        return belonging.which(groups, chosen.name, "".join(words))
    answer: Answer = await chosen(turn, groups[0].id, *words)
    return answer


def _how_to_begin() -> Reply:
    return Reply(
        "There is no study group here. One lives in a Discord channel, or in a Telegram group or "
        "topic. Whoever is in charge sends " + code("/group on") + " there, and people press Join.",
        [Button("About groups", "/help group")],
    )


COMMAND = Command(
    name="group",
    summary="Work and predict with a study group",
    argument="what",
    argument_help="on, work, predict, pair, share, leave, zone or off",
    about="In a study group you work a block together, predict an answer together, or run trials "
    "in pairs. I answer you in private, and the group sees only what you choose to show it.",
    examples=("on", "work", "work 25m", "predict", "pair", "share", "leave", "off"),
    position=85,
    run=group,
)
