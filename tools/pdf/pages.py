"""Opening PDFs and images, and turning their pages into pictures."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from PIL import Image, ImageOps

from legomem.errors import ToolError

MAX_PAGES = 2_000
MAX_PIXELS = 120_000_000
MAX_RENDERED_PIXELS = 30_000_000
DOTS_PER_POINT = 200 / 72
IMAGE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}

_READABLE = ["PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP"]
_PDFIUM = threading.Lock()  # pdfium is not thread-safe, even across documents


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def page_count(name: str, data: bytes) -> int:
    if is_pdf(data):
        with _pdf(name, data) as pdf:
            count = len(pdf)
    else:
        with _image(name, data) as image:
            # Further frames of other formats are animation or previews, not pages.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MAX_PAGES:
        raise ToolError(f"{name} has {count:,} pages, more than the limit of {MAX_PAGES:,}.")
    return count


def picture(name: str, data: bytes, number: int) -> Image.Image:
    """A page, counted from 1, as a viewer shows it: upright and on white."""
    if is_pdf(data):
        with _pdf(name, data) as pdf:
            pdf.init_forms()
            page = pdf[number - 1]
            scale = min(DOTS_PER_POINT, math.sqrt(MAX_RENDERED_PIXELS / math.prod(page.get_size())))
            with closing(page.render(scale)) as bitmap:
                rendered: Image.Image = bitmap.to_pil().convert("RGB")
                return rendered
    with _image(name, data) as image:
        image.seek(number - 1)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I;16"):
            return image.point(lambda level: level / 256).convert("RGB")
        if not image.has_transparency_data:
            return image.convert("RGB")
        paper, drawing = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        paper.paste(drawing, mask=drawing)
        return paper


def image_bytes(image: Image.Image, ending: str) -> bytes:
    saved = io.BytesIO()
    image.save(saved, IMAGE_FORMATS[ending], quality=92)
    return saved.getvalue()


@contextmanager
def _pdf(name: str, data: bytes) -> Iterator[Any]:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise ToolError(
                f"{name} is protected by a password; save a copy without one."
            ) from None
        raise ToolError(f"{name} is a damaged or incomplete PDF.") from None


@contextmanager
def _image(name: str, data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=_READABLE)
        with image:
            yield image
    except Image.DecompressionBombError:
        raise ToolError(f"{name} has more than the limit of {MAX_PIXELS:,} pixels.") from None
    except Image.UnidentifiedImageError:
        raise ToolError(f"{name} is not a PDF or an image ({', '.join(_READABLE)}).") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise ToolError(f"{name} is a damaged or incomplete image.") from None
