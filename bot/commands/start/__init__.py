from bot.chat.command import Command
from bot.chat.reply import Reply
from bot.chat.turn import Turn
from bot.commands.start import redeeming, setup


async def start(turn: Turn, text: str) -> Reply:
    return await (redeeming.offer(turn, text) if text else setup.resume(turn))


COMMAND = Command(
    name="start",
    summary="Set up, or carry on",
    argument="code",
    argument_help="A code that you were given",
    about="Three questions set you up: which track, which city and when. It resumes where you "
    "stopped and erases nothing. Add a code if someone gave you one.",
    position=0,
    run=start,
)
