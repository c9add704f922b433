"""Saving many pictures that are mostly alike, in little room.

They share one background. Each picture's file holds only the pixels that differ from
it, and is transparent elsewhere. The browser lays the one over the other.
"""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import maximum_filter

SAMPLE = 15  # pictures, from which the background is made
COLORS = 64  # in one layer


def save_layers(pictures: list[Image.Image], folder: Path) -> None:
    """Write background.webp, and then 0.webp, 1.webp and so on."""
    background = usual_pixels(pictures)
    Image.fromarray(background).save(folder / "background.webp", lossless=True)
    for number, picture in enumerate(pictures):
        layer = layer_over(background, np.asarray(picture))
        layer.save(folder / f"{number}.webp", lossless=True, quality=40, method=2)


def usual_pixels(pictures: list[Image.Image]) -> np.ndarray:
    chosen = np.linspace(0, len(pictures) - 1, SAMPLE).astype(int)
    sample = np.array([pictures[i] for i in chosen])  # pictures × rows × columns × RGB
    return np.median(sample, axis=0).astype(np.uint8)


def layer_over(background: np.ndarray, pixels: np.ndarray) -> Image.Image:
    differs = (pixels != background).any(axis=2)
    # With no margin, what is covered would show at its edges when the page is scaled.
    differs = maximum_filter(differs, size=3)
    layer = np.zeros((*differs.shape, 4), dtype=np.uint8)
    if differs.any():
        changed = Image.fromarray(pixels[differs][np.newaxis])  # as one long row
        in_few_colors = changed.quantize(COLORS, Image.Quantize.MAXCOVERAGE, kmeans=1)
        layer[differs] = np.asarray(in_few_colors.convert("RGBA"))[0]
    return Image.fromarray(layer)
