"""The words and rules in a picture, straightened as if it had been typed."""

import functools
import hashlib
import re
import threading
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image

from legomem.errors import ToolError
from legomem.settings import disable_onnx_telemetry
from legomem.tools.office.pdf.margins import PageWords
from legomem.tools.office.pdf.words import Rule, Word

MAX_SIDE = 2_000
"""In pixels: about the longest side that the engine reads well."""
SURE = 0.85
"""The engine's score from which a phrase is trusted."""
MIN_SCORE = 0.3
TEXT_HEIGHT = 10.0
"""Positions are scaled to give text this height, as it has in a typical PDF."""

_BAND_HEIGHT = MAX_SIDE * 5 // 4
_BAND_OVERLAP = MAX_SIDE // 10
_BORDER = 16  # pixels of paper around a band
_INK_CONTRAST = 12  # grey levels by which ink is darker than its surroundings
_BANDS_REMEMBERED = 128
_ENGINE_LOCK = threading.Lock()
_MODELS = {"Det": "_det_", "Rec": "_rec_"}


class Phrase(NamedTuple):
    """A piece of a line, as the engine found it."""

    text: str
    corners: Any
    """Four points, clockwise from the top left."""
    score: float


_read_lately: dict[tuple[tuple[int, ...], bytes], list[Phrase]] = {}


class Scan(NamedTuple):
    """What OCR found in one picture."""

    text: PageWords
    rules: list[Rule]
    doubtful: list[str]
    """The phrases that the engine is not sure of."""


def scan(image: Image.Image, known: Iterable[tuple[float, float, float, float]]) -> Scan:
    """Read a picture. The known boxes, in shares of its size, are painted over and so not read."""
    for box in known:
        left, top, right, bottom = map(int, np.multiply(box, image.size * 2))
        image.paste("white", (left - 2, top - 2, right + 3, bottom + 3))
    pixels, phrases = _upright(image)
    if not phrases:
        return Scan(PageWords([], 0, 0), [], [])
    corners = np.array([phrase.corners for phrase in phrases], np.float32)
    height = float(np.median(np.linalg.norm(corners[:, 3] - corners[:, 0], axis=1)))
    ink = _ink(pixels, height)
    warp, size = _straightening(ink, corners)
    scale = TEXT_HEIGHT / height
    boxes = cv2.perspectiveTransform(corners, warp) * scale
    words: list[Word] = []
    for phrase, box in zip(phrases, boxes, strict=True):
        words += _words(phrase.text, box)
    border = (size[1] - len(ink)) / 2
    return Scan(
        PageWords(words, border * scale, (border + len(ink)) * scale),
        list(_rules(cv2.warpPerspective(ink, warp, size), height, scale)),
        [phrase.text for phrase in phrases if phrase.score < SURE],
    )


def _ink(pixels: Any, text_height: float) -> Any:
    """Return a mask of what is darker than its surroundings, however the light falls."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    window = int(text_height) * 2 + 3  # OpenCV needs an odd size
    return cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, window, _INK_CONTRAST
    )


@functools.cache
def _engine() -> Any:
    disable_onnx_telemetry()
    from rapidocr import RapidOCR

    settings: dict[str, Any] = {"Global.log_level": "critical", "Global.use_cls": False}
    settings |= {"Global.text_score": MIN_SCORE, "Global.max_side_len": 2 * MAX_SIDE}
    for part, mark in _MODELS.items():
        # Given no path, rapidocr would download a model that it misses.
        folder = files("rapidocr") / "models"
        found = sorted(str(model) for model in folder.iterdir() if mark in model.name)
        if not found:
            raise ToolError("The OCR models are missing. Reinstall the rapidocr package.")
        settings[f"{part}.model_path"] = found[-1]
    return RapidOCR(params=settings)


def _upright(image: Image.Image) -> tuple[Any, list[Phrase]]:
    """Read the picture, turning it if it lies on its side or its head."""
    # A long strip, such as a receipt, is read in bands and so keeps its width.
    shrink = max(min(image.size) / MAX_SIDE * 1.15, image.width / MAX_SIDE / 2, 1)
    small = image.resize([max(round(side / shrink), 1) for side in image.size])
    pixels = cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR)
    phrases = _recognize(pixels)
    on_its_side = _lies_on_its_side(phrases)
    if on_its_side:
        pixels = cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE)
        phrases = _recognize(pixels)
    # The turn was a guess, and scraps of upside-down text can be read with confidence.
    if phrases and (on_its_side or _certainty(phrases) < SURE):
        flipped = cv2.rotate(pixels, cv2.ROTATE_180)
        flipped_phrases = _recognize(flipped)
        if _legibility(flipped_phrases) > _legibility(phrases):
            return flipped, flipped_phrases
    return pixels, phrases


def _lies_on_its_side(phrases: list[Phrase]) -> bool:
    """Tell whether most phrases of some length are taller than they are wide."""
    sizes = [np.ptp(phrase.corners, axis=0) for phrase in phrases if len(phrase.text) > 2]
    return sum(1 for width, height in sizes if height > width) > len(sizes) / 2


def _certainty(phrases: list[Phrase]) -> float:
    return sum(phrase.score for phrase in phrases) / max(len(phrases), 1)


def _legibility(phrases: list[Phrase]) -> tuple[int, float]:
    """Rank a reading: by how much of it is sure, then by its mean score."""
    return sum(len(phrase.text) for phrase in phrases if phrase.score >= SURE), _certainty(phrases)


def _recognize(pixels: Any) -> list[Phrase]:
    """Read a picture in bands. They overlap, and a phrase belongs to the one with its middle."""
    phrases = []
    for top in range(0, len(pixels), _BAND_HEIGHT):
        bottom = top + _BAND_HEIGHT
        start = max(top - _BAND_OVERLAP, 0)
        band = _padded(pixels[start : bottom + _BAND_OVERLAP])
        for phrase in _read_band(band):
            corners = np.add(phrase.corners, (-_BORDER, start - _BORDER))
            if top <= corners[:, 1].mean() < bottom:
                phrases.append(phrase._replace(corners=corners))
    return phrases


def _read_band(band: Any) -> list[Phrase]:
    """Run the engine, unless it has lately read the same pixels.

    One run often reads a scan several times: for a tool, and for each account of what changed.
    """
    key = band.shape, hashlib.sha256(band).digest()
    with _ENGINE_LOCK:
        if key not in _read_lately:
            found = _engine()(band)
            texts = getattr(found, "txts", None) or ()
            _read_lately[key] = [
                Phrase(text, found.boxes[index], found.scores[index])
                for index, text in enumerate(texts)
            ]
            if len(_read_lately) > _BANDS_REMEMBERED:
                del _read_lately[next(iter(_read_lately))]
        return _read_lately[key]


def _padded(band: Any) -> Any:
    """Put paper around a band, and make its short side a quarter of its long one at least.

    The detector enlarges the short side to a set length, which a sliver would not survive.
    """
    height, width = band.shape[:2]
    shortest = max(band.shape) // 4
    below = max(shortest - height, 0) + _BORDER
    beside = max(shortest - width, 0) + _BORDER
    paper = np.median(band[::8, ::8], axis=(0, 1)).tolist()
    return cv2.copyMakeBorder(
        band, _BORDER, below, _BORDER, beside, cv2.BORDER_CONSTANT, value=paper
    )


def _straightening(ink: Any, corners: Any) -> tuple[Any, tuple[int, int]]:
    """Return the transform that straightens the picture, and the size that the result needs.

    It squares up the frame around most of the text, or else turns until the lines are level.
    """
    rows, columns = ink.shape
    frame = _frame(ink, corners)
    warp = _levelling(ink, corners) if frame is None else _squaring(frame)
    margin = min(rows, columns) // 8
    shift = np.array([(1, 0, margin), (0, 1, margin), (0, 0, 1)])
    return shift @ warp, (columns + 2 * margin, rows + 2 * margin)


def _frame(ink: Any, corners: Any) -> Any:
    """Return the four corners of an outline around most of the phrases, or None."""
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    largest = max(outlines, key=cv2.contourArea, default=corners[0])
    frame = cv2.approxPolyDP(largest, 0.01 * cv2.arcLength(largest, True), True).reshape(-1, 2)
    middles = [box.mean(0).tolist() for box in corners]
    held = sum(1 for middle in middles if cv2.pointPolygonTest(frame, middle, False) > 0)
    return frame if len(frame) == 4 and held > max(len(corners) / 2, 3) else None


def _squaring(frame: Any) -> Any:
    """Return the transform that makes a rectangle of a frame seen at an angle."""
    xs, ys = (frame - frame.mean(0)).T
    clockwise = frame[np.argsort(np.arctan2(ys, xs))].astype(np.float32)
    top_left = clockwise[0]
    width, height = np.linalg.norm(clockwise[[1, 3]] - top_left, axis=1)
    rectangle = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    return cv2.getPerspectiveTransform(clockwise, rectangle + top_left)


def _levelling(ink: Any, corners: Any) -> Any:
    """Return the turn that makes the lines level, starting from the slope of the phrases."""
    rows, columns = ink.shape
    across, down = (corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]).T
    slope = float(np.degrees(np.arctan2(down.sum(), across.sum())))
    turn = cv2.getRotationMatrix2D((columns / 2, rows / 2), _sharpest_angle(ink, slope), 1)
    return np.vstack([turn, (0, 0, 1)])


def _sharpest_angle(ink: Any, guess: float) -> float:
    """Return the angle within 2.5° of the guess at which the ink forms the sharpest rows."""
    ys, xs = (axis[::3] for axis in np.nonzero(ink))

    def sharpness(angle: float) -> float:
        heights = ys - xs * np.tan(np.radians(angle))
        ink_per_row = np.bincount((heights - heights.min(initial=0)).astype(int))
        return float((ink_per_row**2.0).sum())

    return max((round(guess, 1) + step / 10 for step in range(-25, 26)), key=sharpness)


def _words(text: str, box: Any) -> Iterator[Word]:
    """Yield a phrase's words. The engine boxes only the whole, so letters are counted off."""
    left = box[[0, 3]].mean(0)[0]
    right = box[[1, 2]].mean(0)[0]
    top = box[:2, 1].mean()
    bottom = box[2:, 1].mean()
    padding = min((bottom - top) / 5, (right - left) / 4)
    letter_width = (right - left - 2 * padding) / len(text)
    for word in re.finditer(r"\S+", text):
        start, end = (left + padding + letter_width * index for index in word.span())
        yield Word(word[0], float(start), float(top), float(end), float(bottom))


def _rules(ink: Any, text_height: float, scale: float) -> Iterator[Rule]:
    """Yield the straight strokes that are longer than any letter's."""
    ink = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    shortest = {"h": (1, int(3 * text_height)), "v": (int(1.6 * text_height) + 1, 1)}
    for orientation, shape in shortest.items():
        strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        _, _, boxes, _ = cv2.connectedComponentsWithStats(strokes)
        for x, y, width, height, _ in boxes[1:] * scale:  # The first is the background.
            if min(width, height) > TEXT_HEIGHT:
                continue
            if orientation == "h":
                y += height / 2
                height = 0
            else:
                x += width / 2
                width = 0
            place = {"x0": x, "x1": x + width, "top": y, "doctop": y, "bottom": y + height}
            yield place | {"width": width, "height": height, "orientation": orientation}
