from datetime import UTC, datetime

import pytest

from tests.simulation.world import World


# Lord Howe and Santiago put their clocks back on 4 April, and Cairo forward on 30 April.
@pytest.mark.parametrize("start", ["2027-03-25", "2027-04-23"])
async def test_what_is_sent_and_saved_agrees_with_the_model(tmp_path, start):
    world = World(tmp_path, start, 30, datetime.fromisoformat(start).replace(tzinfo=UTC))
    await world.run(days=13)
    assert not world.faults, "\n".join(world.faults)
    assert world.checked.keys() >= {"nudge", "block_end", "daily", "summary", "win"}
