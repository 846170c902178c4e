"""Reading and making pictures with the standard library alone."""

import re
import struct
import zlib
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_of_data(width, height, data, extra=b"", depth=8, colour_type=6, interlace=0):
    fields = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlace)
    header = chunk(b"IHDR", fields)
    pixels = chunk(b"IDAT", zlib.compress(data))
    return b"\x89PNG\r\n\x1a\n" + header + extra + pixels + chunk(b"IEND", b"")


def make_png(blocks, extra=b"", side=8):
    """Each (red, green, blue, alpha) in the rows of blocks becomes a square."""
    lines = (b"\0" + b"".join(bytes(block) * side for block in row) for row in blocks)
    data = b"".join(line * side for line in lines)
    return png_of_data(side * len(blocks[0]), side * len(blocks), data, extra)


def segment(marker, body):
    return struct.pack(">BBH", 255, marker, len(body) + 2) + body


def jpeg_scan(blocks, components, has_tables):
    """The codes are those of the standard's tables for luminance, but for our own end of block."""
    codes = "00 010 011 100 101 110 1110 11110 111110".split()
    bits, last = "", [128] * 4
    for block in blocks:
        for i in components:
            change, last[i] = block[i] - last[i], block[i]
            size = abs(change).bit_length()
            value = change if change > 0 else change + (1 << size) - 1
            bits += codes[size] + (f"{value:0{size}b}" if size else "")
            bits += "0" if has_tables else "1010"
    bits += "1" * (-len(bits) % 8)
    header = bytes([len(components)]) + b"".join(bytes([i + 1, 0]) for i in components)
    data = int(bits, 2).to_bytes(len(bits) // 8, "big").replace(b"\xff", b"\xff\0")
    return segment(0xDA, header + b"\0\x3f\0") + data


def make_jpeg(rows, extra=b"", has_tables=True, scans=None):
    """Each grey, or tuple of components, becomes a square of 8, which takes only DC coefficients.

    `scans` lists the components of each scan. By default one scan has them all.
    """
    blocks = [(block,) if isinstance(block, int) else block for row in rows for block in row]
    components = range(len(blocks[0]))
    frame = struct.pack(">BHHB", 8, 8 * len(rows), 8 * len(rows[0]), len(components))
    tables = segment(0xC4, b"\0" + bytes([0, 1, 5, 1, 1, 1] + [0] * 10) + bytes(range(9)))
    tables += segment(0xC4, b"\x10" + bytes([1] + [0] * 15) + b"\0")
    return (
        b"\xff\xd8"
        + extra
        + segment(0xDB, b"\0" + b"\x08" * 64)
        + segment(0xC0, frame + b"".join(bytes([i + 1, 0x11, 0]) for i in components))
        + (tables if has_tables else b"")
        + b"".join(jpeg_scan(blocks, scan, has_tables) for scan in scans or [components])
        + b"\xff\xd9"
    )


def make_exif(orientation, order):
    mark = b"II" if order == "<" else b"MM"
    return mark + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)


def predict(method, left, up, corner):
    if method < 4:
        return (0, left, up, (left + up) // 2)[method]
    return min((left, up, corner), key=lambda value: abs(left + up - corner - value))


def read_png(file):
    """Returns rows of (red, green, blue)."""
    assert file.startswith(b"\x89PNG\r\n\x1a\n")
    chunks, at = {}, 8
    while at < len(file):
        length, kind = struct.unpack_from(">I4s", file, at)
        body = file[at + 8 : at + 8 + length]
        assert file[at : at + length + 12] == chunk(kind, body)
        chunks[kind] = chunks.get(kind, b"") + body
        at += length + 12
    width, height, *kind = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    assert kind == [8, 2, 0, 0, 0] and b"IEND" in chunks
    data, stride = zlib.decompress(chunks[b"IDAT"]), 3 * width + 1
    assert len(data) == stride * height
    rows, above = [], bytes(stride + 2)
    for first in range(0, len(data), stride):
        line = bytearray(3) + data[first + 1 : first + stride]
        for i in range(3, len(line)):
            line[i] = (line[i] + predict(data[first], line[i - 3], above[i], above[i - 3])) & 255
        rows.append(list(zip(line[3::3], line[4::3], line[5::3])))
        above = line
    return rows


def square(rows, left, top, side):
    return tuple(tuple(row[left : left + side]) for row in rows[top : top + side])


def numbers_in(text):
    return tuple(map(float, re.findall(r"-?[\d.]+", text)))


def read_svg(file):
    """Returns the root, with the namespace dropped from every tag."""
    root = ElementTree.fromstring(file)
    for element in root.iter():
        assert element.tag.startswith(SVG)
        element.tag = element.tag[len(SVG) :]
    return root


def groups(parent, kind):
    return parent.findall(f".//g[@class='{kind}']")


def place_of(tile, moment=None):
    """Where a tile is drawn; or where it rests at a share of its animation's length."""
    motion = tile.find("animateTransform[@type='translate']")
    if moment is None or motion is None:
        return numbers_in(tile.get("transform"))
    times = numbers_in(motion.get("keyTimes"))
    places = [numbers_in(value) for value in motion.get("values").split(";")]
    assert len(times) == len(places) == len(motion.get("keySplines").split(";")) + 1
    assert list(times) == sorted(times) and (times[0], times[-1]) == (0, 1)
    after = next(i for i, time in enumerate(times) if time > moment)
    assert places[after - 1] == places[after], "the tile is moving"
    return places[after]


def labels(board, moment=None):
    """Maps each tile's centre to its text."""
    tiles = groups(board, "tile")
    return {place_of(tile, moment): "".join(tile.itertext()) for tile in tiles}


def labels_of_text(board, size):
    """The same for a board as it is written, with its layers a tile apart."""
    layers = board.rpartition(":")[2].split("//")
    return {
        ((layer * (len(row.split()) + 1) + x + 0.5) * size, (y + 0.5) * size): tile
        for layer, rows in enumerate(layers)
        for y, row in enumerate(rows.split("/"))
        for x, tile in enumerate(row.split())
        if tile != "0"
    }


def noise_png(side, random):
    """An image that does not compress."""
    data = b"".join(b"\0" + random.randbytes(3 * side) for _ in range(side))
    return png_of_data(side, side, data, colour_type=2)
