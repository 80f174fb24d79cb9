"""A duel played by its rules alone, with chosen dice."""

from collections import deque

from games.duels.duel import Duel

ALICE, BOB, CAROL, DAVE = 1, 2, 3, 4


class Match:
    """Alice challenges, and the others accept in order."""

    def __init__(self, game, faces="", others=(BOB,)):
        self.faces = deque(map(int, faces.split()))
        self.duel = Duel(game, 10, ALICE, None, 0, others).start(self.roll, 0)

    def roll(self, sides):
        face = self.faces.popleft()
        assert 1 <= face <= sides
        return face

    @property
    def game(self):
        return self.duel.play

    def move(self, text, faces=""):
        self.faces += map(int, faces.split())
        self.duel = self.duel.move(self.duel.read_move(self.duel.to_move, text), self.roll, 0)

    def resign(self, member, faces=""):
        self.faces += map(int, faces.split())
        self.duel = self.duel.resign(member, self.roll, 0)

    def time_out(self, faces=""):
        self.faces += map(int, faces.split())
        self.duel = self.duel.time_out(self.roll, 0)
