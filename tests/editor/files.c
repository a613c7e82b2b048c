/* No text is lost or changed on its way to and from the disk. */
#include "core/disk.h"
#include "core/session.h"
#include "suite.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char *folder, *path;
static Document document;

static void set_up(void) {
    folder = g_dir_make_tmp("algsim-editor-XXXXXX", NULL);
    path = g_build_filename(folder, "ação 1.alg", NULL);
    g_setenv("XDG_STATE_HOME", folder, TRUE);
}

static void tear_down(void) {
    document_clear(&document);
    disk_remove(folder);
    g_free(folder);
    g_free(path);
}

static void put(const char *bytes, gssize size) {
    ck_assert(g_file_set_contents(path, bytes, size, NULL));
}

static void expect_on_disk(const char *expected) {
    g_autofree char *bytes = NULL;
    ck_assert(g_file_get_contents(path, &bytes, NULL, NULL));
    ck_assert_str_eq(bytes, expected);
}

START_TEST(any_text_is_saved_as_it_was_opened) {
    static const char *const pieces[] = {"\xEF\xBB\xBF", "\r\n", "\r\n", "\n", "\r", "ç", " ", "a"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) bytes = g_string_new("");
        for (int left = round % 7; left > 0; left--)
            g_string_append(bytes, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        put(bytes->str, -1);
        g_autofree char *text = document_open(&document, path, NULL);
        ck_assert(document_save(&document, path, text, NULL));
        expect_on_disk(bytes->str);
        document_clear(&document);
    }
}

START_TEST(new_lines_follow_a_windows_file) {
    put("\xEF\xBB\xBFx\r\n", -1);
    g_autofree char *text = document_open(&document, path, NULL);
    ck_assert_str_eq(text, "x\n");
    ck_assert(document_save(&document, path, "x\ny\n", NULL));
    expect_on_disk("\xEF\xBB\xBFx\r\ny\r\n");
}

START_TEST(other_encodings_are_refused) {
    static const char latin1[] = "servi\xE7o", utf16[] = "a\0b\0";
    put(_i ? latin1 : utf16, _i ? sizeof latin1 - 1 : sizeof utf16 - 1);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(document_open(&document, path, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "UTF-8"));
    ck_assert_ptr_null(document.path);
}

START_TEST(a_pipe_is_refused_without_waiting) {
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    ck_assert_ptr_null(document_open(&document, path, NULL));
}

START_TEST(saving_keeps_permissions_and_links) {
    put("old", -1);
    g_autofree char *link = g_build_filename(folder, "link.alg", NULL);
    ck_assert(chmod(path, 0640) == 0 && symlink(path, link) == 0);
    ck_assert(document_save(&document, link, "new", NULL));
    struct stat status;
    ck_assert(stat(path, &status) == 0 && g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    ck_assert_int_eq(status.st_mode & 0777, 0640);
    expect_on_disk("new");
}

START_TEST(a_failed_save_leaves_the_file_whole) {
    put("old", -1);
    g_autofree char *text = g_strnfill(1 << 20, 'x');
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 19, 1 << 19}), 0);
    g_autoptr(GError) error = NULL;
    ck_assert(!document_save(&document, path, text, &error));
    ck_assert_ptr_nonnull(error);
    ck_assert_ptr_null(document.path);
    expect_on_disk("old");
}

START_TEST(a_change_on_disk_is_noticed_by_content) {
    ck_assert(document_save(&document, path, "one", NULL));
    put("two", -1);
    ck_assert(document_changed_on_disk(&document));
    put("one", -1);
    ck_assert(!document_changed_on_disk(&document));
}

static guint count_orphans(void) {
    g_autoptr(GPtrArray) orphans = session_adopt_orphans();
    g_ptr_array_set_free_func(orphans, (GDestroyNotify)session_leave);
    return orphans->len;
}

START_TEST(only_drafts_without_an_owner_are_adopted) {
    ck_assert(document_save(&document, path, "saved", NULL));
    Session *dead = session_new(NULL), *alive = session_new(NULL), *clean = session_new(NULL);
    ck_assert(session_keep_draft(dead, &document, " não salvo\r\n", NULL));
    ck_assert(session_keep_draft(alive, &document, "other", NULL));
    g_autofree char *litter = g_strdup(clean->folder);
    ck_assert_uint_eq(count_orphans(), 0);
    session_leave(dead);
    session_leave(clean);

    g_autoptr(GPtrArray) orphans = session_adopt_orphans();
    ck_assert_uint_eq(orphans->len, 1);
    ck_assert_uint_eq(count_orphans(), 0);
    ck_assert(!g_file_test(litter, G_FILE_TEST_EXISTS));
    document_clear(&document);
    g_autofree char *text = session_read_draft(orphans->pdata[0], &document);
    ck_assert_str_eq(text, " não salvo\r\n");
    ck_assert_str_eq(document.path, path);
    ck_assert(!document_changed_on_disk(&document));

    session_end(orphans->pdata[0]);
    session_end(alive);
    ck_assert_uint_eq(count_orphans(), 0);
}

TCase *files_tests(void) {
    TCase *tests = tcase_create("files");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, any_text_is_saved_as_it_was_opened);
    tcase_add_test(tests, new_lines_follow_a_windows_file);
    tcase_add_loop_test(tests, other_encodings_are_refused, 0, 2);
    tcase_add_test(tests, a_pipe_is_refused_without_waiting);
    tcase_add_test(tests, saving_keeps_permissions_and_links);
    tcase_add_test(tests, a_failed_save_leaves_the_file_whole);
    tcase_add_test(tests, a_change_on_disk_is_noticed_by_content);
    tcase_add_test(tests, only_drafts_without_an_owner_are_adopted);
    return tests;
}
