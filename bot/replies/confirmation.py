"""Asking before a step that cannot be undone."""

from bot.replies.message import Button, Message, Private


def confirmation(question: str, label: str, name: str, *args: str | int) -> list[Message]:
    return [Private([question], [[Button(label, name, args, style="danger"), Button("Cancel", "cancel")]])]
