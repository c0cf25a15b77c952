"""The benchmark of commands can only time what its scripts still reach."""

from bot import commands
from bot.chat.registry import Registry
from tests.benchmarks.commands.rehearsal import DOOR, rehearse
from tests.benchmarks.commands.script import scripts
from tests.doubles.dialogue import MONDAY_NOON


async def test_every_command_and_action_begins_a_timed_step_that_is_not_refused(tmp_path):
    works = await rehearse(scripts().values(), tmp_path / "home", lambda: MONDAY_NOON)
    registry = Registry.of_package(commands)
    declared = {*(f"/{name}" for name in registry.commands), *registry.actions}
    assert {work.action for work in works.values()} - {DOOR} == declared
    assert [str(step) for step, work in works.items() if work.refused] == []
