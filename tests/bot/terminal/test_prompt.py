from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.terminal.prompt import Commands, converse
from bot.terminal.session import Session

BACKSPACE, HOME = "\x7f", "\x01"


async def test_the_prompt_edits_lines_and_enter_takes_a_tutorials_next_step(monkeypatch):
    session, heard = await Session.open(None), []
    say = session.say
    monkeypatch.setattr(session, "say", lambda line: heard.append(line) or say(line))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"/bet pass 19{BACKSPACE}0{HOME}bob: \r/tutorial street\r\rquit\r")
        await converse(session)
    await session.close()
    assert heard == ["bob: /bet pass 10", "/tutorial street", "/tutorial street 1"]


async def test_commands_wagers_choices_and_players_are_completed():
    session = await Session.open(None)
    await session.say("bob: /join")

    async def first(typed):
        return (await anext(Commands(session).get_completions_async(Document(typed), CompleteEvent()))).text

    found = [await first(typed) for typed in ("/leav", "alice: /bet fie", "/table open fo", "/fade @b")]
    await session.close()
    assert found == ["leave", "field 10", "forty", "@bob"]
