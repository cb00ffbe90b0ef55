"""Draws Orogen's icon, two peaks over water, at every size that Windows asks for: icon.py OUT.ico"""
import struct
import sys
import zlib
from pathlib import Path

Color = tuple[int, int, int]
SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
SHORE = 0.78  # Lengths are in icon widths, from the top left.
CORNER = 0.2
# The summit, and where the snow ends. The nearer peak is first.
PEAKS = ((0.40, 0.17, 0.39), (0.73, 0.37, 0.49))


def zigzag(x: float) -> float:
    return abs(x % 1 - 0.5) * 4 - 1


def color_at(x: float, y: float) -> Color | None:
    if max(abs(x - 0.5) - 0.5 + CORNER, 0) ** 2 + max(abs(y - 0.5) - 0.5 + CORNER, 0) ** 2 > CORNER**2:
        return None
    if y > SHORE:
        return (52, 130, 178)
    for summit_x, summit_y, snow_line in PEAKS:
        if y < summit_y + 1.55 * abs(x - summit_x):
            continue
        is_lit = x < summit_x + 0.16 * (y - summit_y)
        if y < snow_line + 0.025 * zigzag((x - summit_x) * 8):
            return (250, 250, 245) if is_lit else (190, 210, 222)
        return (104, 186, 166) if is_lit else (54, 120, 114)
    return (28, 34, 46)


def pixel(column: int, row: int, size: int) -> bytes:
    side = 4 if size <= 64 else 2  # Samples each way.
    offsets = [(i + 0.5) / side for i in range(side)]
    samples = [color_at((column + dx) / size, (row + dy) / size) for dx in offsets for dy in offsets]
    inside = [color for color in samples if color is not None]
    if not inside:
        return bytes(4)
    return bytes([*(sum(channel) // len(inside) for channel in zip(*inside)), 255 * len(inside) // len(samples)])


def png(size: int) -> bytes:
    def chunk(tag: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    rows = b"".join(b"\0" + b"".join(pixel(column, row, size) for column in range(size)) for row in range(size))
    rgba_header = struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0)
    chunks = chunk(b"IHDR", rgba_header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def icon() -> bytes:
    pictures = [png(size) for size in SIZES]
    directory = struct.pack("<HHH", 0, 1, len(SIZES))
    offset = len(directory) + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures):
        directory += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(icon())
