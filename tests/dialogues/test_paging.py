import pytest

pytestmark = pytest.mark.on("terminal")


@pytest.mark.parametrize(("wins", "screens"), [(6, 1), (7, 2), (11, 3)])
async def test_every_win_is_reached_in_screens_of_six_buttons(me, wins, screens):
    for number in range(wins):
        await me.say(f"/done note {number}")
    await me.say("/week")
    seen = [await me.tap("Edit a win")]
    while "More" in seen[-1].labels:
        seen.append(await me.tap("More"))
    assert len(seen) == screens
    assert max(len(each.labels) for each in seen) <= 6
    listed = [label for each in seen for label in each.labels if "note" in label]
    assert listed == [f"Mon · note {number}" for number in reversed(range(wins))]
    if screens > 1:
        assert (await me.tap("From the top")).labels == seen[0].labels
