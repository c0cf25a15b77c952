"""Deleting a person. The last reply has no button and no prompt, either of which is a row."""

from datetime import datetime, timedelta
from pathlib import Path

from bot import store
from bot.archive.snapshot import Preferences, counted
from bot.backups import SAFETY_COPIES_LAST
from bot.chat.command import action
from bot.chat.door import LOCAL_PLATFORMS
from bot.chat.reply import Button, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.settings.data import saved
from bot.commands.settings.setting import Group, Setting
from bot.habit.words import count

# A button from last month must not take this month's wins with it.
_OFFER_LASTS = timedelta(hours=1)


async def ask(turn: Turn, _words: str = "") -> Reply:
    counts = counted(await store.snapshots.sizes(turn.db, turn.person.id))
    confirm = f"{delete.name} {turn.person.id} {int(turn.now.timestamp())}"
    return Reply(
        paragraphs(
            lines(
                bold("Delete all your data?"),
                f"This removes {', '.join([*counts, 'your settings'])} and every nudge to come. "
                "It cannot be undone, so export first if you may want any of it.",
            ),
            lines(
                None if _can_return(turn) else "You will need a new invite to come back.",
                "You are the owner. Other members stay, but nobody can invite until the bot is "
                "restarted and prints a new owner's code."
                if turn.person.owner
                else None,
                _backups(turn),
                "The pictures and exports that I saved on this machine go too, but for an export "
                "from the last hour."
                if turn.person.platform in LOCAL_PLATFORMS
                else "Messages and files already in this chat stay there.",
            ),
        ),
        [
            Button("Export first", "data.export"),
            Button("Delete everything", confirm),
            Button("Cancel", keep.name),
        ],
    )


@action("data.keep")
async def keep(turn: Turn) -> Reply:
    return Reply("Nothing was deleted.")


@action("data.delete")
async def delete(turn: Turn, person_id: int, offered_at: datetime) -> Reply:
    if person_id != turn.person.id:
        # Where the door is open, a second press has just let them in again.
        data = await store.snapshots.read(turn.db, turn.person.id)
        blank = not data.counts() and data.settings == Preferences() and not turn.person.owner
        if blank and _can_return(turn):
            await erase(turn, turn.person.id)
        if blank:
            return Reply("That data is already deleted.")
        return Reply(
            "That button is for data that is already deleted, or has since been linked. What is "
            "here now stays.",
            [Button(DELETE.name, "/settings delete")],
        )
    if not offered_at <= turn.now <= offered_at + _OFFER_LASTS:
        return await ask(turn)
    kept = [f"Your export is still in {folder}." for folder in await erase(turn, person_id)]
    done = "Your data is deleted, and I will send nothing more."
    return Reply(lines(done, *kept, _backups(turn)))


async def erase(turn: Turn, person_id: int) -> list[Path]:
    """Commits, and nothing of theirs may be written after it. Returns the exports that stay."""
    local = set(LOCAL_PLATFORMS).intersection(await store.erasure.platforms_of(turn.db, person_id))
    await store.erasure.erase(turn.db, person_id)
    turn.resources.catalogues.pop(person_id, None)
    # Only local chats save files, and not by person, so they go with the last of their people.
    if local and local.isdisjoint(await store.accounts.platforms(turn.db)):
        return saved.clear(turn.resources.settings.home / "files")
    return []


def _can_return(turn: Turn) -> bool:
    return turn.resources.settings.access == "open" or turn.person.platform in LOCAL_PLATFORMS


def _backups(turn: Turn) -> str:
    daily, safety = turn.resources.settings.backups, SAFETY_COPIES_LAST.days
    if not daily:
        return f"A backup made for an upgrade or a restore keeps a copy for up to {safety} days."
    return (
        f"The bot's backups keep a copy for {count(daily, 'more day')} of running, or up to "
        f"{safety} days after an upgrade or a restore."
    )


DELETE = Setting(
    id="delete", name="Delete my data", aliases=("erase", "forget me"), run=ask, group=Group.DATA
)
