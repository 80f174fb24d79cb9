from bot.discord_app.unsent import EARLIER, UnsentMessages
from bot.replies.message import Message

RESULT = Message(["The table as it stood"], result=["**3-4** Seven"], private=False, is_news=True)
REPLY = Message(["You have 1,000 chips."])


def test_an_unsent_result_comes_once_with_its_channels_next_reply():
    unsent = UnsentMessages()
    unsent.keep(10, [RESULT, REPLY])
    assert unsent.add_to(11, [REPLY]) == [REPLY]
    assert [message.text for message in unsent.add_to(10, [REPLY])] == [[EARLIER, "**3-4** Seven"], REPLY.text]
    assert unsent.add_to(10, [REPLY]) == [REPLY]


async def test_a_public_bet_or_gift_that_went_unsent_is_kept_too(room):
    unsent = UnsentMessages()
    for line in ("/bet pass 10", "/bet field 5", "/give @bob 5", "/balance"):
        unsent.keep(10, await room.play(f"alice: {line}"))
    assert len(unsent.add_to(10, [REPLY])) == 4


def test_a_result_is_not_tried_for_ever():
    unsent, messages, tries = UnsentMessages(), [RESULT, REPLY], 0
    while len(messages) > 1 and tries < 10:
        tries += 1
        unsent.keep(10, messages)
        messages = unsent.add_to(10, [REPLY])
    assert tries == 3
