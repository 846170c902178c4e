/* Checks the structure of a PNG or JPEG file, and reads its size and EXIF orientation. */
#include "render/inspect.h"

#include "output.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { PNG_SIGNATURE = 8, CHUNK_FRAME = 12, ORIENTATION_TAG = 0x112, MAX_JPEG_SCANS = 100 };
enum { START_OF_SCAN = 0xda, END_OF_IMAGE = 0xd9, EXIF_SEGMENT = 0xe1, FIRST_FRAME = 0xc0 };

static const char cut_short[] = "the image is broken: the file is cut short";

static bool has_at(struct bytes bytes, size_t at, const char *text)
{
    return at + strlen(text) <= bytes.length && memcmp(bytes.start + at, text, strlen(text)) == 0;
}

/* 0 if it lies past the end. */
static uint32_t number_at(struct bytes bytes, size_t at, size_t size, bool is_little_endian)
{
    uint32_t number = 0;
    for (size_t i = 0; at + size <= bytes.length && i < size; i++)
        number = number << 8 | bytes.start[at + (is_little_endian ? size - 1 - i : i)];
    return number;
}

static uint32_t orientation_in(struct bytes exif)
{
    bool little = has_at(exif, 0, "II");
    size_t directory = number_at(exif, 4, 4, little);
    for (size_t i = 0; i < number_at(exif, directory, 2, little); i++) {
        size_t entry = directory + 2 + 12 * i;
        uint32_t value = number_at(exif, entry + 8, 2, little);
        if (number_at(exif, entry, 2, little) == ORIENTATION_TAG && value >= 1 && value <= 8)
            return value;
    }
    return 1;
}

static uint32_t crc_of(const uint8_t *bytes, size_t length)
{
    static uint32_t table[256];
    for (uint32_t byte = 0; !table[255]; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320 : 0);
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < length; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    return ~crc;
}

static const char *walk_png(struct bytes file, struct inspection *found)
{
    found->width = number_at(file, 16, 4, false);
    found->height = number_at(file, 20, 4, false);
    for (size_t at = PNG_SIGNATURE; at + CHUNK_FRAME <= file.length;) {
        size_t length = number_at(file, at, 4, false);
        if (length > file.length - at - CHUNK_FRAME)
            break;
        if (crc_of(file.start + at + 4, length + 4) != number_at(file, at + 8 + length, 4, false))
            return "the image is broken: a checksum is wrong";
        if (has_at(file, at + 4, "eXIf"))
            found->orientation = orientation_in((struct bytes){file.start + at + 8, length});
        if (has_at(file, at + 4, "IEND"))
            return has_at(file, 12, "IHDR") ? NULL : "the image is broken: it has no header";
        at += length + CHUNK_FRAME;
    }
    return cut_short;
}

bool inspect_png_data(struct bytes file, const struct inspection *inspection)
{
    char *packed = allocated(malloc(file.length));
    size_t packed_length = 0;
    for (size_t at = PNG_SIGNATURE; !has_at(file, at + 4, "IEND");) {
        size_t length = number_at(file, at, 4, false);
        if (has_at(file, at + 4, "IDAT")) {
            memcpy(packed + packed_length, file.start + at + 8, length);
            packed_length += length;
        }
        at += length + CHUNK_FRAME;
    }
    /* A pixel has at most eight bytes, and interlacing adds a few to each row. */
    size_t most = 8 * ((size_t)inspection->width + 1) * (inspection->height + 1);
    char *plain = allocated(malloc(most));
    int length = stbi_zlib_decode_buffer(plain, (int)most, packed, (int)packed_length);
    free(plain);
    free(packed);
    return length >= 0;
}

static void read_segment(uint8_t marker, struct bytes body, struct inspection *found)
{
    if (marker == EXIF_SEGMENT && has_at(body, 0, "Exif") && body.length > 6)
        found->orientation = orientation_in((struct bytes){body.start + 6, body.length - 6});
    /* Baseline, extended and progressive frames are the ones that can be decoded. */
    if (marker >= FIRST_FRAME && marker <= FIRST_FRAME + 2 && found->width == 0) {
        found->height = number_at(body, 1, 2, false);
        found->width = number_at(body, 3, 2, false);
    }
}

static const char *walk_jpeg(struct bytes file, struct inspection *found)
{
    size_t scans = 0;
    for (size_t at = 2; at + 1 < file.length; at++) {
        uint8_t marker = file.start[at + 1];
        bool is_restart = marker >= 0xd0 && marker <= 0xd7;
        if (file.start[at] != 0xff || marker == 0 || marker == 0xff || is_restart)
            continue;
        if (marker == END_OF_IMAGE)
            return scans > 0 ? NULL : "the image is broken: it has no pixels";
        size_t length = number_at(file, at + 2, 2, false);
        if (length < 2 || at + 2 + length > file.length)
            break;
        if (marker == START_OF_SCAN && ++scans > MAX_JPEG_SCANS)
            return "the image is past the limit of 100 scans in a JPEG";
        read_segment(marker, (struct bytes){file.start + at + 4, length - 2}, found);
        at += length + 1;
    }
    return cut_short;
}

struct inspection inspect_image(struct bytes file)
{
    struct inspection found = {.is_jpeg = has_at(file, 0, "\xff\xd8\xff"), .orientation = 1};
    if (found.is_jpeg)
        found.flaw = walk_jpeg(file, &found);
    else if (has_at(file, 0, "\x89PNG\r\n\x1a\n"))
        found.flaw = walk_png(file, &found);
    else
        found.flaw = "this is not a PNG or JPEG image; convert it to one of those";
    if (!found.flaw && (found.width == 0 || found.height == 0))
        found.flaw = "the image is broken, or of a rare kind: it gives no size that can be read";
    return found;
}
