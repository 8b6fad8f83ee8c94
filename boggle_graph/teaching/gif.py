"""Writing a GIF with Pillow.

Matplotlib's own writer gives each frame a palette of its own, so colours flicker and the file is
over three times the size.
"""

import io
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.animation import PillowWriter
from matplotlib.colors import to_rgb
from PIL import Image

from ..drawing.theme import Theme
from .lessons import LEGEND
from .tree_picture import fill_colour, line_colour

_LAST_FRAME_MILLISECONDS = 3000


class GifWriter(PillowWriter):
    """Gives every frame the same palette, and pauses on the last."""

    def __init__(self, fps: Any, theme: Theme) -> None:
        super().__init__(fps)
        self._palette = _palette(theme)
        self._pictures: list[Image.Image] = []

    def grab_frame(self, **options: Any) -> None:
        pixels = io.BytesIO()
        options.update(format="rgba", dpi=self.dpi)
        # Hinting aligns letters with the pixels. It would take a quarter of the time of a frame.
        with mpl.rc_context({"text.hinting": "no_hinting"}):
            self.fig.savefig(pixels, **options)
        picture = Image.frombytes("RGBA", self.frame_size, pixels.getvalue()).convert("RGB")
        self._pictures.append(picture.quantize(palette=self._palette, dither=Image.Dither.NONE))

    def finish(self) -> None:
        # matplotlib also calls this after an error. Failing here would hide that error.
        if self._pictures:
            first, *rest = self._pictures
            durations = [1000 / self.fps] * len(rest) + [_LAST_FRAME_MILLISECONDS]
            first.save(
                self.outfile,
                save_all=True,
                append_images=rest,
                duration=durations if rest else durations[0],
                loop=0,
            )


def _palette(theme: Theme) -> Image.Image:
    """A palette with the colours of a frame, and the blends needed for antialiased edges."""
    pairs = [(theme.tile, theme.ink), (theme.background, theme.line), (theme.line, theme.ink)]
    for kind in LEGEND:
        line, fill = line_colour(kind, theme), fill_colour(kind, theme)
        pairs += [(line, theme.background), (line, fill), (fill, theme.ink)]
    blends = np.array([np.linspace(to_rgb(first), to_rgb(last), 9) for first, last in pairs])
    swatches = Image.fromarray((255 * blends).round().astype(np.uint8))
    # Median cut keeps up to 256 colours exactly. Pillow's default method merges similar ones.
    return swatches.quantize(method=Image.Quantize.MEDIANCUT)
