"""Draws each contender's speed on each kernel, relative to the first peer, as SVG."""
import math

COLOURS = {"gpurtc": "#0b62d6", "PoCL": "#8a8f98", "Intel": "#e08a00", "OpenMP": "#2f9e6e"}
LEFT, WIDTH, TOP, ROW = 140, 560, 56, 22


def chart(rows):
    """`rows` maps a kernel to each contender's seconds."""
    names = [name for name in COLOURS if any(name in figures for figures in rows.values())]
    base = names[min(1, len(names) - 1)]
    speeds = {kernel: {name: math.log2(figures[base] / seconds) for name, seconds in figures.items()}
              for kernel, figures in rows.items() if base in figures}
    powers = [power for row in speeds.values() for power in row.values()]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    bottom = TOP + ROW * len(speeds)

    def x(power):
        return round(LEFT + WIDTH * (power - low) / (high - low), 1)

    def text(left, y, words, anchor="start"):
        return f'<text x="{left}" y="{y}" text-anchor="{anchor}">{words}</text>'

    def dot(left, y, name):
        return f'<circle cx="{left}" cy="{y}" r="5" fill="{COLOURS[name]}"/>'

    parts = ['<rect width="100%" height="100%" fill="white"/>',
             text(LEFT + WIDTH / 2, bottom + 36, f"Speed relative to {base} (log scale)", "middle")]
    for i, name in enumerate(names):
        parts += [dot(LEFT + 110 * i, 20, name), text(LEFT + 110 * i + 10, 24, name)]
    for power in range(low, high + 1):
        parts += [f'<path d="M{x(power)} {TOP - 14}V{bottom}" stroke="#ddd"/>',
                  text(x(power), bottom + 16, f"{2 ** power:g}x", "middle")]
    for i, (kernel, row) in enumerate(speeds.items()):
        y = TOP + ROW * i
        parts += [f'<path d="M{LEFT} {y}h{WIDTH}" stroke="#eee"/>', text(LEFT - 12, y + 4, kernel, "end")]
        parts += [dot(x(power), y, name) for name, power in reversed(row.items())]
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 30}" height="{bottom + 50}" '
            'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n")
