#include "core/session.h"

#include "core/disk.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* The fields of a Document, then the text. */
#define DRAFT_TYPE "(saysbbs)"

static char *root_folder(void) {
    return g_build_filename(g_get_user_state_dir(), "algsim", "editor", NULL);
}

static char *draft_path(const Session *session) {
    return g_build_filename(session->folder, "draft", NULL);
}

/* Returns the descriptor that holds the lock, or -1. */
static int lock_folder(const char *folder, int manner) {
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0 || flock(lock, LOCK_EX | manner) == 0) return lock;
    close(lock);
    return -1;
}

static Session *claim(const char *folder) {
    Session session = {.lock = lock_folder(folder, LOCK_NB)};
    if (session.lock < 0) return NULL;
    session.folder = g_strdup(folder);
    return g_memdup2(&session, sizeof session);
}

Session *session_new(GError **error) {
    g_autofree char *root = root_folder();
    g_autofree char *folder = g_build_filename(root, "XXXXXX", NULL);
    /* Holding the root keeps others from taking the new folder for an orphan. */
    int turn = g_mkdir_with_parents(root, 0700) == 0 ? lock_folder(root, 0) : -1;
    Session *session = turn >= 0 && g_mkdtemp(folder) ? claim(folder) : NULL;
    if (!session) {
        disk_fail(error);
        g_prefix_error(error, "%s: ", root);
    }
    if (turn >= 0) close(turn);
    return session;
}

static void adopt(GPtrArray *orphans, Session *session) {
    g_autofree char *path = draft_path(session);
    Document document = {0};
    g_autofree char *text = session_read_draft(session, &document);
    document_clear(&document);
    if (text)
        g_ptr_array_add(orphans, session);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        session_leave(session); /* a damaged draft may still be rescued by hand */
    else
        session_end(session);
}

GPtrArray *session_adopt_orphans(void) {
    GPtrArray *orphans = g_ptr_array_new();
    g_autofree char *root = root_folder();
    int turn = lock_folder(root, 0);
    if (turn < 0) return orphans;
    g_autoptr(GDir) listing = g_dir_open(root, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(root, name, NULL);
        Session *session = claim(folder);
        if (session) adopt(orphans, session);
    }
    close(turn);
    return orphans;
}

void session_leave(Session *session) {
    close(session->lock);
    g_free(session->folder);
    g_free(session);
}

void session_end(Session *session) {
    session_drop_draft(session); /* while the lock still has its name */
    disk_remove(session->folder);
    session_leave(session);
}

bool session_keep_draft(Session *session, const Document *document, const char *text,
                        GError **error) {
    g_autoptr(GVariant) draft = g_variant_ref_sink(
        g_variant_new("(s^aysbbs)", document->name, document->path ? document->path : "",
                      document->checksum ? document->checksum : "", document->has_byte_order_mark,
                      document->has_crlf, text));
    g_autofree char *path = draft_path(session);
    return disk_write(path, g_variant_get_data(draft), g_variant_get_size(draft), false, error);
}

void session_drop_draft(Session *session) {
    g_autofree char *path = draft_path(session);
    unlink(path);
}

char *session_read_draft(const Session *session, Document *document) {
    g_autofree char *path = draft_path(session);
    char *bytes, *text;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, NULL)) return NULL;
    g_autoptr(GVariant) draft = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(DRAFT_TYPE), bytes, size, FALSE, g_free, bytes));
    if (!g_variant_is_normal_form(draft)) return NULL;
    gboolean has_byte_order_mark, has_crlf;
    g_variant_get(draft, "(s^aysbbs)", &document->name, &document->path, &document->checksum,
                  &has_byte_order_mark, &has_crlf, &text);
    if (!*document->path) g_clear_pointer(&document->path, g_free);
    document->has_byte_order_mark = has_byte_order_mark;
    document->has_crlf = has_crlf;
    return text;
}
