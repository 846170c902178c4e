/* Reads and writes images with libpng, libjpeg-turbo and libexif.
 *
 * Both decoders report some damage as a mere warning, and go on to make up the pixels that they
 * lack. The handlers here refuse such a file. None returns from an error, so no setjmp() is needed.
 */
#include "render/image.h"

#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* These need stdio.h, and jerror.h needs jpeglib.h. */
#include <jpeglib.h>

#include <jerror.h>
#include <libexif/exif-data.h>
#include <png.h>

enum { MAX_FILE_BYTES = 128 << 20, MAX_SIDE = 20000, MAX_PIXELS = 64 * 1000 * 1000 };
enum { MAX_JPEG_SCANS = 100, JPEG_QUALITY = 90, UPRIGHT = 1 };

/* The bytes of an image's file that are still to be decoded. */
struct image_file {
    const char *path;
    const uint8_t *bytes;
    size_t length;
};

static _Noreturn void refuse_broken(const struct image_file *file, const char *fault)
{
    die(EXIT_BAD_INPUT, "%s: the image is broken: %s", file->path, fault);
}

static _Noreturn void refuse_undecodable(const struct image_file *file, const char *message)
{
    die(EXIT_BAD_INPUT, "%s: the image is broken, or of a rare kind that cannot be read (%s)",
        file->path, message);
}

static void check_size(const struct image_file *file, struct image_size size)
{
    if (size.width > MAX_SIDE || size.height > MAX_SIDE || size.width * size.height > MAX_PIXELS)
        die(EXIT_BAD_INPUT,
            "%s: the image is %ux%u, past the limit of 20,000 pixels a side and 64,000,000 in all",
            file->path, size.width, size.height);
}

static struct image image_allocate(const struct image_file *file, struct image_size size)
{
    check_size(file, size);
    return (struct image){allocated(calloc((size_t)size.width * size.height, RGBA)), size, UPRIGHT,
                          false};
}

static uint8_t *row_of(const struct image *image, uint32_t y)
{
    return image->pixels + (size_t)RGBA * image->size.width * y;
}

/* EXIF data begins with this in a JPEG, but not in a PNG. */
static const char exif_header[] = "Exif\0";

/* The orientation in EXIF data that has no header. */
static unsigned orientation_in(const uint8_t *data, unsigned length)
{
    uint8_t *headed = allocated(malloc(sizeof exif_header + length));
    memcpy(headed, exif_header, sizeof exif_header);
    memcpy(headed + sizeof exif_header, data, length);
    ExifData *exif = allocated(exif_data_new_from_data(headed, length + sizeof exif_header));
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    unsigned orientation = UPRIGHT;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    free(headed);
    return orientation >= 1 && orientation <= 8 ? orientation : UPRIGHT;
}

/* PNG. */

static void on_png_error(png_struct *png, const char *message)
{
    const struct image_file *file = png_get_error_ptr(png);
    if (strstr(message, "CRC error") || strstr(message, "data check"))
        refuse_broken(file, "a checksum is wrong");
    if (strstr(message, "image data"))
        refuse_broken(file, "its data does not match its size");
    refuse_undecodable(file, message);
}

/* Only a warning about the chunks that hold the pixels matters. */
static void on_png_warning(png_struct *png, const char *message)
{
    if (strncmp(message, "IDAT", 4) == 0)
        on_png_error(png, message);
}

static void *allocate_for_png(png_struct *png, png_alloc_size_t size)
{
    (void)png;
    return allocated(malloc(size));
}

static void feed_png(png_struct *png, uint8_t *bytes, size_t length)
{
    struct image_file *file = png_get_io_ptr(png);
    if (length > file->length)
        refuse_broken(file, "the file is cut short");
    memcpy(bytes, file->bytes, length);
    file->bytes += length;
    file->length -= length;
}

static struct image decode_png(struct image_file *file)
{
    png_struct *png = allocated(png_create_read_struct_2(
        PNG_LIBPNG_VER_STRING, file, on_png_error, on_png_warning, NULL, allocate_for_png, NULL));
    png_info *info = png_create_info_struct(png);
    png_set_read_fn(png, file, feed_png);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* Our limits stand in for libpng's. Of the metadata, only EXIF is parsed. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, MAX_FILE_BYTES);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (const uint8_t *)"eXIf", 1);
    png_read_info(png, info);
    struct image image = image_allocate(
        file, (struct image_size){png_get_image_width(png, info), png_get_image_height(png, info)});

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < image.size.height; y++)
            png_read_row(png, row_of(&image, y), NULL);
    png_read_end(png, info);

    uint8_t *exif;
    png_uint_32 exif_length;
    if (png_get_eXIf_1(png, info, &exif_length, &exif))
        image.orientation = orientation_in(exif, exif_length);
    png_destroy_read_struct(&png, &info, NULL);
    return image;
}

struct encoded image_encode_png(const uint8_t *pixels, struct image_size size)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = size.width,
                     .height = size.height,
                     .format = PNG_FORMAT_RGB};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *bytes = allocated(malloc(length));
    if (!png_image_write_to_memory(&png, bytes, &length, false, pixels, 0, NULL))
        die(EXIT_SYSTEM, "cannot make a PNG: %s", png.message);
    return (struct encoded){bytes, length};
}

/* JPEG. The client_data of a decoder is its image_file, and that of an encoder is NULL. */

static void on_jpeg_error(j_common_ptr jpeg)
{
    const struct image_file *file = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (!file || jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        die(EXIT_SYSTEM, "out of memory");
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        refuse_broken(file, "the file is cut short");
    if (jpeg->err->msg_code == JWRN_HIT_MARKER)
        refuse_broken(file, "some of its pixels are missing");
    if (jpeg->err->msg_code == JERR_IMAGE_TOO_BIG) {
        j_decompress_ptr decoder = (j_decompress_ptr)jpeg;
        check_size(file, (struct image_size){decoder->image_width, decoder->image_height});
    }
    refuse_undecodable(file, message);
}

/* A negative level is a warning. Those let through are for padding and odd headers, which cameras
 * write, and which cost no pixels. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_NOT_SEQUENTIAL &&
        code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_jpeg_error(jpeg);
}

static struct jpeg_error_mgr *jpeg_handlers(struct jpeg_error_mgr *handlers)
{
    jpeg_std_error(handlers);
    handlers->error_exit = on_jpeg_error;
    handlers->emit_message = on_jpeg_message;
    return handlers;
}

/* A scan of a few bytes can cost a pass over the whole image. */
static void limit_scans(j_common_ptr jpeg)
{
    const struct image_file *file = jpeg->client_data;
    if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_JPEG_SCANS)
        die(EXIT_BAD_INPUT, "%s: the image is past the limit of 100 scans in a JPEG", file->path);
}

/* Adobe's programs store each ink inverted, so that 255 is none. */
static void cmyk_to_rgba(const struct image *image, bool is_inverted)
{
    unsigned flip = is_inverted ? 0 : UINT8_MAX;
    for (uint8_t *pixel = image->pixels; pixel < row_of(image, image->size.height); pixel += RGBA) {
        for (int i = 0; i < RGB; i++)
            pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[RGB] ^ flip) + 127) / UINT8_MAX);
        pixel[RGB] = UINT8_MAX;
    }
}

static unsigned jpeg_orientation(const struct jpeg_decompress_struct *jpeg)
{
    const unsigned header = sizeof exif_header;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > header && memcmp(marker->data, exif_header, header - 1) == 0)
            return orientation_in(marker->data + header, marker->data_length - header);
    return UPRIGHT;
}

/* A frame of Motion JPEG has no Huffman tables. libjpeg-turbo supplies the standard ones. */
static struct image decode_jpeg(struct image_file *file)
{
    struct jpeg_error_mgr handlers;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_handlers(&handlers), .client_data = file};
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    jpeg_create_decompress(&jpeg);
    jpeg.progress = &progress;
    jpeg_mem_src(&jpeg, file->bytes, file->length);
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(&jpeg, TRUE);
    struct image image =
        image_allocate(file, (struct image_size){jpeg.image_width, jpeg.image_height});
    image.is_jpeg = true;
    image.orientation = jpeg_orientation(&jpeg);

    if (jpeg.out_color_space != JCS_CMYK)
        jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    /* A component gets its quantization table from the first scan that has it. */
    for (int i = 0; i < jpeg.num_components; i++)
        if (!jpeg.comp_info[i].quant_table)
            refuse_broken(file, "some of its colours are missing");
    while (jpeg.output_scanline < image.size.height)
        jpeg_read_scanlines(&jpeg, &(JSAMPROW){row_of(&image, jpeg.output_scanline)}, 1);
    if (jpeg.out_color_space == JCS_CMYK)
        cmyk_to_rgba(&image, jpeg.saw_Adobe_marker);
    jpeg_finish_decompress(&jpeg);
    jpeg_destroy_decompress(&jpeg);
    return image;
}

struct encoded image_encode_jpeg(uint8_t *pixels, struct image_size size)
{
    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct jpeg = {.err = jpeg_handlers(&handlers)};
    uint8_t *bytes = NULL;
    unsigned long length = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &length);
    jpeg.image_width = size.width;
    jpeg.image_height = size.height;
    jpeg.input_components = RGB;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, JPEG_QUALITY, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (uint8_t *row = pixels; jpeg.next_scanline < size.height; row += (size_t)RGB * size.width)
        jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return (struct encoded){bytes, length};
}

/* Files. */

static struct encoded read_whole_file(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    /* A pipe has no size to go by, so it gets room for the limit. */
    size_t room = S_ISREG(status.st_mode) ? (size_t)status.st_size : MAX_FILE_BYTES;
    uint8_t *bytes = room <= MAX_FILE_BYTES ? allocated(malloc(room + 1)) : NULL;
    size_t length = bytes ? fread(bytes, 1, room + 1, file) : room;
    if (ferror(file))
        die(errno == EISDIR ? EXIT_BAD_INPUT : EXIT_SYSTEM, "%s: %s", path, strerror(errno));
    fclose(file);
    if (!bytes || length > MAX_FILE_BYTES)
        die(EXIT_BAD_INPUT, "%s: an image's file is past the limit of 128 MiB", path);
    return (struct encoded){bytes, length};
}

static bool begins_with(struct encoded contents, const char *signature)
{
    size_t length = strlen(signature);
    return contents.length >= length && memcmp(contents.bytes, signature, length) == 0;
}

struct image image_read(const char *path)
{
    struct encoded contents = read_whole_file(path);
    struct image_file file = {path, contents.bytes, contents.length};
    bool is_jpeg = begins_with(contents, "\xff\xd8\xff");
    if (!is_jpeg && !begins_with(contents, "\x89PNG\r\n\x1a\n"))
        die(EXIT_BAD_INPUT, "%s: this is not a PNG or JPEG image; convert it to one of those",
            path);
    struct image image = is_jpeg ? decode_jpeg(&file) : decode_png(&file);
    free(contents.bytes);
    return image;
}
