"""Well-known systems, as an enthusiast might type them after reading about them."""

import pytest

from games.systems.reading import read_system
from tests.support.system_game import CHANNEL

# What is typed, and under it the line that it means.
SYSTEMS = """
point: place 6 30; win: press through $60 120 240
point: place 6 30; win: press through 60 120 240

point: place 6 30; win: press through $60, $120, $240
point: place 6 30; win: press through 60 120 240

place 6 $5 100 times
place 6 $5 100 times

place 6 30; win: go down to 12
place 6 30; win: press to 12

place 6 12; win: up to 30
place 6 12; win: press to 30

place 6 12; win: press to 18, then 24, then 30
place 6 12; win: press through 18 24 30

red 10, increase by 10 after a loss, subtract $20 after a win
red 10; loss: up 1; win: down 2

pass 10, two $10 come bets with double odds
pass 10, come 10 up to 2, come odds double

wait for 3 reds in a row then bet 10 on black
3 red in a row: black 10

martingale $5 on black, stop at +1,5k or -1 000
black 5; loss: double; win: reset; stop at +1500 or -1000

Bet $10 on red. Double after every loss, go back to 10 after a win.
red 10; loss: double; win: reset

$5 on black, if you lose double your bet, if you win start over
black 5; loss: double; win: reset

red 10, up 1 after each loss, down 1 after each win
red 10; loss: up 1; win: down 1

red 10, add one unit after a loss and subtract one unit after a win
red 10; loss: up 1; win: down 1

red 10; loss: +1 unit; win: -1 unit
red 10; loss: up 1; win: down 1

red 10, double and add 1 unit after a loss, reset after a win
red 10; loss: double, up 1; win: reset

red 10, loss: double, win: reset
red 10; loss: double; win: reset

red 10 and double it when I lose
red 10; loss: double

red 10, double after a win, reset after a loss, reset after 3 wins in a row
red 10; win: double; loss: reset; 3 wins in a row: reset

even 5; sequence 1-3-2-4; win: next step; loss: back to the start
even 5; steps 1 3 2 4; win: next; loss: reset

red 10; steps 1, 1, 2, 3, 5, 8; on a loss move forward one step; on a win move back two steps
red 10; steps 1 1 2 3 5 8; loss: next; win: back 2

dozen 2 $5; loss: treble; win: reset
dozen 2 $5; loss: triple; win: reset

dozen 1 $5, dozen 2 $5, triple after a loss, reset after a win
dozen 1 $5, dozen 2 $5; loss: triple; win: reset

after 3 blacks in a row, bet 10 on red
3 black in a row: red 10

black 4 times in a row: red 10; loss: double; win: reset
4 black in a row: red 10; loss: double; win: reset

5 spins without dozen 1: dozen 1 $10
5 no dozen 1 in a row: dozen 1 10

after three consecutive losses stop; red 10
3 losses in a row: stop; red 10

red 10, quit when up 100 or down 200
red 10; stop at +100 or -200

red 10 with a stop loss of 200 and a win goal of 100
red 10; stop at +100 or -200

red 10; stop loss: 200; take profit 100
red 10; stop at +100 or -200

red 10 for 20 spins
red 10; stop after 20 throws

red 10; stop after 20 spins
red 10; stop after 20 throws

red 10 until up 50
red 10; stop at +50

red 10; stop if I lose 3 in a row
red 10; 3 losses in a row: stop

red 10; stop if I lose 300
red 10; stop at -300

red 10 every spin
red 10

martingale; stop at +100
red 10; loss: double; win: reset; stop at +100

martingale with a stop loss of 200
red 10; loss: double; win: reset; stop at -200

martingale on black 25, stop after 50 spins
black 25; loss: double; win: reset; stop after 50 throws

black 25; martingale
black 25; loss: double; win: reset

iron cross, stop at -200
point: place 5 10, place 6 8 12, field 10; stop at -200

iron cross 2x; point made: remove all
point: place 5 20, place 6 8 24, field 20; point made: remove all

anti-martingale
red 10; steps 1 2 4; win: next; loss: reset

the martingale system
red 10; loss: double; win: reset

pass 10; always odds
pass 10; odds max, come odds max, dont come odds max

pass 10 with 2x odds
pass 10, odds 2x

pass line $10 with double odds, come $10 up to 2 with double odds
pass 10, odds double, come 10 up to 2, come odds double

don't pass 15 and lay full odds
dont pass 15, odds max

$10 pass line, max odds, place the 6 and 8 for $12 each once the point is established
pass 10, odds max; point: place 6 8 12

once the point is set, place 6 and 8 for 12, press on every hit
point: place 6 8 12; win: press

point: place 6 8 12; win: half press
point: place 6 8 12; win: press by 50%

point: place 6 8 12; win: full press
point: place 6 8 12; win: parlay

point: place 6 8 12; win: press 50%
point: place 6 8 12; win: press by 50%

point: place 6 8 12; win: press one unit
point: place 6 8 12; win: press by 1 unit

point: place 6 8 12; every other hit: press
point: place 6 8 12; every 2nd win: press

point: place 6 8 12; every 2nd win: press by $6 up to 60
point: place 6 8 12; every 2nd win: press by 6 up to 60

point: place 6 8 6; win place 6 8: press through 12, 18, 30, 42
point: place 6 8 $6; win place 6 8: press through 12 18 30 42

point: place 6 8 6; win: press through 12-18-30
point: place 6 8 $6; win: press through 12 18 30

point: inside 110; first hit: regress inside to 44; third hit: take everything down
point: inside 110; 1st win: press inside to 44; 3rd win: remove all

point: place 6 8 30; 1st win: regress 6 and 8 to 12
point: place 6 8 30; 1st win: press place 6 8 to 12

point: place 6 24; 1st win: regress to 12
point: place 6 24; 1st win: press to 12

point: place 6 24; 1st win: drop down to 12
point: place 6 24; 1st win: press to 12

point: place 6 24; when the 6 hits, press it
point: place 6 24; win place 6: press

point: place 6 24; win 6: press
point: place 6 24; win place 6: press

point: 64 across; after 4 rolls: turn bets off; new shooter: turn bets on
point: across 64; after 4 throws: working off; new shooter: working on

after 5 rolls: place 6 8 12
after 5 throws: place 6 8 12

point: place 5 10, place 6 8 12, field 10, take everything down after 3 hits
point: place 5 10, place 6 8 12, field 10; after 3 wins: remove all

come out: pass 10, any craps 1; point: odds 2x
come-out: pass 10, any craps 1; point: odds 2x

pass 10 on the come out
come-out: pass 10

pass 10; point made: up 1; seven out: reset
pass 10; point made: up 1; seven-out: reset

pass 10; stop after 3 shooters
pass 10; after 3 seven-outs: stop

dont pass 25; point 6 or 8: lay odds 30
dont pass 25; point 6 8: dont pass odds 30

field 5, let it ride after a win
field 5; win: parlay

lay 4 40, lay 10 40, working on the come out
lay 4 40, lay 10 40; come-out: working on

place 6 8 12 working
place 6 8 12, working on place 6 8

point: buy 4 10 $25; win: press to 50
point: buy 4 10 25; win: press to 50

come 10 three times per shooter
come 10 3 times

point: place 6 12; win: press place 6 by half
point: place 6 12; win: press place 6 by 50%

point: place 6 12; win: press place 6 $6
point: place 6 12; win: press place 6 by 6

point: place 6 12; win: press triple
point: place 6 12; win: press by triple

press and regress, stop at +100
point: place 6 8 12; 1st win place 6 8: press place 6 8; 2nd win place 6 8: press place 6 8 to 12; stop at +100

$12 on place 5, 6 and 8
place 5 6 8 12
"""


@pytest.mark.parametrize(("typed", "line"), [pair.split("\n") for pair in SYSTEMS.strip().split("\n\n")])
def test_a_system_in_an_enthusiasts_words_reads_as_its_line(typed, line):
    system = read_system(typed, CHANNEL)
    assert system.line == line
    assert read_system(line, CHANNEL) == system
