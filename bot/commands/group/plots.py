"""A lab's pictures, posted to the group. They are drawn again, so none of a person's work goes."""

from bot import store
from bot.chat.command import action
from bot.chat.post import Post, announces
from bot.chat.reply import RefusalError, Reply, attached
from bot.chat.text import bold, code, italic, lines, paragraphs
from bot.chat.turn import GroupTurn, Turn
from bot.commands.group.belonging import over, speaker_in, title, which
from bot.commands.lab import fit, parameters, results
from bot.commands.quiz import embargo
from bot.store.alarms import Alarm, Name
from bot.store.shares import Plot


@action("share.plot")
async def choose(turn: Turn, token: str, lab_id: str, part: str, typed: str = "") -> Reply:
    groups = await store.groups.of(turn.db, turn.person.id)
    if not groups:
        raise over()
    if len(groups) > 1:
        return which(groups, "share.plot_in", f"{token} {lab_id} {part} {typed}")
    return await post_in(turn, groups[0].id, token, lab_id, part, typed)


@action("share.plot_in")
async def post_in(
    turn: Turn, group_id: int, token: str, lab_id: str, part: str, typed: str = ""
) -> Reply:
    place = await speaker_in(turn, group_id)
    for step in embargo.asked(turn, await store.rounds.of(turn.db, group_id)):
        if step.moment and step.moment.lab == lab_id:
            raise RefusalError("The group is predicting a result of this lab. Wait for the reveal.")
    plot = Plot(place.member.name, lab_id, part, typed)
    if not (plot_id := await store.shares.add_plot(turn.db, place.member, token, plot)):
        return Reply("That one is posted already.")
    await place.announce(Name.PLOT, plot_id)
    return Reply(f"On its way to {title(place.group)}, with your name.")


@announces(Name.PLOT)
async def posted(turn: GroupTurn, alarm: Alarm) -> Post | None:
    if not (plot := await store.shares.plot(turn.db, alarm.subject)):
        return None
    if plot.lab == fit.NAME:
        flags, solution = await fit.solve(turn, plot.typed)
        text = lines(f"{plot.name} posted " + bold("a fitted line"), code(flags), *solution.working)
        return Post(text, files=attached(solution.pictures))
    experiment = results.find(plot.lab, plot.part)
    values = parameters.read(experiment, plot.typed, "")
    report, source = await results.report_on(turn, plot.lab, plot.part, values)
    return Post(
        paragraphs(
            lines(
                f"{plot.name} posted " + bold(experiment.title),
                results.practice_note(report),
                *report.lines,
            ),
            None if report.practice else source,
            italic(f"Your own: /lab {plot.lab} {plot.part} {plot.typed}".strip()),
        ),
        files=attached(report.pictures),
    )
