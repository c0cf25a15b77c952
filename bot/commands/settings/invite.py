from bot.chat import codes
from bot.chat.reply import RefusalError, Reply
from bot.chat.text import paragraphs
from bot.chat.turn import Turn
from bot.commands.settings.setting import Group, Setting
from bot.store.codes import Purpose


async def invite(turn: Turn, text: str) -> Reply:
    if not turn.person.owner:
        raise RefusalError("Only the owner of this Margin can invite people.")
    if text:
        raise RefusalError("An invite names nobody: send /settings invite, and pass the code on.")
    secret = await codes.issue(turn.db, Purpose.INVITE, turn.person.id, turn.now)
    return Reply(
        paragraphs(
            f"This admits one person, within {codes.LASTS[Purpose.INVITE].days} days. "
            "Have them send it to me:",
            codes.how_to_use(secret, turn.resources.platforms.values()),
        )
    )


INVITE = Setting(
    id="invite",
    name="Invite",
    run=invite,
    offered=lambda turn: turn.person.owner,
    group=Group.PEOPLE,
)
