"""A member's chips over their latest results."""

from collections.abc import Sequence

from bot.pictures.background import Background
from bot.pictures.canvas import MUTED, NIGHT, WHITE, WIDTH, Box, Canvas

HEIGHT = 440
UP, DOWN, GRID = ("#5fdc8b", "#1d3b2d"), ("#ff7b72", "#43282b"), "#6a717b"


def draw_bankroll(worths: Sequence[int]) -> bytes:
    """Draw the chips as a line. It names no gain, because the line includes grants as well as winnings."""
    canvas = Canvas(WIDTH, HEIGHT, NIGHT, scale=2)
    first, last, low, high = worths[0], worths[-1], min(worths), max(worths)
    line, fill = UP if last >= first else DOWN
    plot = Box(40 + 16 * len(f"{high:,}"), 110, WIDTH - 30, HEIGHT - 70)

    def height_of(worth: int) -> float:
        return (high - worth) / (high - low) if high > low else 0.5

    steps = list(worths) if len(worths) > 1 else [first, last]
    points = [plot.at(n / (len(steps) - 1), height_of(worth)) for n, worth in enumerate(steps)]
    canvas.polygon([*points, (plot.right, plot.bottom + 14), (plot.left, plot.bottom + 14)], fill)
    for worth in {low, (low + high) // 2 if high - low > 4 else low, high}:
        y = plot.at(0, height_of(worth))[1]
        canvas.line([(plot.left, y), (plot.right, y)], GRID, 1)
        canvas.text((plot.left - 12, y), f"{worth:,}", 26, WHITE, "rm")
    canvas.line(points, line, 5)
    canvas.disc(points[-1], 18, line)
    canvas.text((24, 50), f"{last:,} chips", 48, WHITE, "lm")
    canvas.text((plot.left, HEIGHT - 30), "earlier", 24, MUTED, "lm")
    canvas.text((plot.right, HEIGHT - 30), "now", 24, MUTED, "rm")
    chart = Background(canvas)
    return chart.png(chart.fresh())
