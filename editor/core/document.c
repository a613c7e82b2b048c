#include "core/document.h"

#include "core/disk.h"

#include <sys/stat.h>
#include <unistd.h>

/* The first is the compiler's limit. GTK lays a line out whole, so a longer one would freeze it. */
enum { MOST_MEBIBYTES = 16, LONGEST_LINE = 100000 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

void document_clear(Document *document) {
    g_free(document->name);
    g_free(document->path);
    g_free(document->checksum);
    *document = (Document){0};
}

static bool read_bytes(const char *path, char **bytes, size_t *size, GError **error) {
    struct stat status;
    if (stat(path, &status) || access(path, R_OK)) {
        disk_fail(error);
        return false;
    }
    if (!S_ISREG(status.st_mode))
        return REFUSE(error, "Não é um arquivo comum.", "It is not an ordinary file.");
    if (status.st_size > MOST_MEBIBYTES << 20)
        return REFUSE(error, "O arquivo passa do limite de %d MiB.",
                      "The file is past the limit of %d MiB.", MOST_MEBIBYTES);
    return g_file_get_contents(path, bytes, size, error);
}

static bool check_text(const char *bytes, size_t size, GError **error) {
    if (!g_utf8_validate_len(bytes, size, NULL))
        return REFUSE(error,
                      "O arquivo não é texto em UTF-8. Abra-o no programa que o criou e use "
                      "“Salvar como”, com a codificação UTF-8.",
                      "The file is not UTF-8 text. Open it in the program that made it and use "
                      "“Save as”, with the encoding UTF-8.");
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strcspn(bytes + at, "\r\n");
        if (length > LONGEST_LINE)
            return REFUSE(error, "Uma linha passa do limite do editor, de %d bytes.",
                          "A line is past the editor's limit of %d bytes.", LONGEST_LINE);
    }
    return true;
}

/* A file that mixes its line ends is edited as it is. */
static bool ends_every_line_with_crlf(const char *text) {
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n'))
        if (at == text || at[-1] != '\r') return false;
    return strchr(text, '\n') && !strstr(text, "\r\r\n");
}

static char *checksum_of(const char *bytes, size_t size) {
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, size);
}

static void attach(Document *document, const char *path, const char *bytes, size_t size) {
    Document attached = {g_filename_display_basename(path), g_canonicalize_filename(path, NULL),
                         checksum_of(bytes, size), document->has_byte_order_mark,
                         document->has_crlf};
    document_clear(document);
    *document = attached;
}

char *document_open(Document *document, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!read_bytes(path, &bytes, &size, error) || !check_text(bytes, size, error)) return NULL;
    attach(document, path, bytes, size);
    document->has_byte_order_mark = g_str_has_prefix(bytes, BYTE_ORDER_MARK);
    document->has_crlf = ends_every_line_with_crlf(bytes);

    GString *text = g_string_sized_new(size);
    const char *start = bytes + (document->has_byte_order_mark ? strlen(BYTE_ORDER_MARK) : 0);
    for (const char *at = start; *at; at++)
        if (!(document->has_crlf && at[0] == '\r' && at[1] == '\n')) g_string_append_c(text, *at);
    return g_string_free(text, FALSE);
}

bool document_save(Document *document, const char *path, const char *text, GError **error) {
    g_autoptr(GString) bytes = g_string_new(document->has_byte_order_mark ? BYTE_ORDER_MARK : "");
    for (const char *at = text; *at; at++) {
        if (document->has_crlf && *at == '\n' && (at == text || at[-1] != '\r'))
            g_string_append_c(bytes, '\r');
        g_string_append_c(bytes, *at);
    }
    if (!disk_write(path, bytes->str, bytes->len, true, error)) return false;
    attach(document, path, bytes->str, bytes->len);
    return true;
}

bool document_changed_on_disk(const Document *document) {
    if (!document->path || !g_file_test(document->path, G_FILE_TEST_EXISTS)) return false;
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!read_bytes(document->path, &bytes, &size, NULL)) return true;
    g_autofree char *checksum = checksum_of(bytes, size);
    return g_strcmp0(checksum, document->checksum) != 0;
}
