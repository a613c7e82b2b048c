/* The parts that need no compiler: files written whole, the output, and metrics from made-up sums.
 */
#include "../unit/unit.h"
#include "base/output_file.h"
#include "experiment/ordered_output.h"
#include "stats/intervals.h"
#include "stats/metrics.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/algsim-units-XXXXXX";

static void enter_folder(void) {
    memset(folder + sizeof folder - 7, 'X', 6);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

/* The removal fails if anything else was left. */
static void leave_folder(void) {
    unlink("file");
    unlink("link");
    ck_assert_int_eq(rmdir(folder), 0);
}

static void write_whole(const char *path, const char *text) {
    OutputFile file;
    ck_assert(output_file_open(&file, path, false));
    fputs(text, file.stream);
    ck_assert(output_file_commit(&file));
}

static void expect_content(const char *path, const char *expected) {
    char content[32] = "";
    FILE *file = fopen(path, "r");
    ck_assert(file && fgets(content, sizeof content, file));
    fclose(file);
    ck_assert_str_eq(content, expected);
}

START_TEST(a_draft_changes_nothing) {
    write_whole("file", "old");
    OutputFile file;
    ck_assert(output_file_open(&file, "file", false));
    fputs("new", file.stream);
    fflush(file.stream);
    expect_content("file", "old");
    output_file_discard(&file);
    expect_content("file", "old");
}
END_TEST

START_TEST(links_and_permissions_survive) {
    ck_assert_int_eq(symlink("file", "link"), 0);
    write_whole("link", "first");
    ck_assert_int_eq(chmod("file", 0600), 0);
    write_whole("link", "second");
    expect_content("file", "second");
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("file", &status) == 0 && (status.st_mode & 0777) == 0600);
}
END_TEST

START_TEST(what_cannot_be_written_is_refused) {
    OutputFile file;
    ck_assert(!output_file_open(&file, "missing/file", false));
    ck_assert(!output_file_open(&file, ".", false));
    ck_assert(!output_file_open(&file, "", false));
}
END_TEST

static bool append(void *text, const Parcel *parcel) {
    memcpy(strchr(text, '\0'), parcel->data, parcel->size);
    return true;
}

START_TEST(ordered_output_restores_order_and_salvages_closed_producers) {
    char text[16] = "";
    OrderedOutput *ordered = ordered_output_new(4, 4, text);
    uint64_t producer;
    while (ordered_output_claim(ordered, &producer)) {
    }
    for (producer = 4; producer-- > 0;)
        ordered_output_send(ordered, producer, parcel_of_bytes(append, &"abcd"[producer], 1));
    ck_assert_str_eq(text, "a");
    ordered_output_close(ordered, 3);
    ordered_output_close(ordered, 0);
    ck_assert_str_eq(text, "ab");
    ordered_output_salvage(ordered);
    ordered_output_free(ordered);
    ck_assert_str_eq(text, "abd");
}
END_TEST

START_TEST(values_are_clean_or_absent) {
    Centre centre = {.servers = 1};
    Model model = {.centres = {&centre, 1, 1}, .row_count = 1};
    Sample sample;
    sample_init(&sample, &model, 1, false);
    Subject subject = subject_at_centre(&model, 0, 0);
    double *sum = sample.batches->rows->sum;
    sum[SUM_DUTY_TIME] = 0.3;
    sum[SUM_BUSY_TIME] = 0.1 + 0.2;
    ck_assert(metric_value(&sample, &subject, ALGSIM_METRIC_UTILISATION) == 1);
    ck_assert(metric_value(&sample, &subject, ALGSIM_METRIC_IDLE_PROBABILITY) == 0);
    ck_assert(isnan(metric_value(&sample, &subject, ALGSIM_METRIC_MEAN_WAIT)));

    sum[SUM_ARRIVALS] = 10;
    sum[SUM_LOST] = 2;
    sum[SUM_WAITED] = 3;
    sum[SUM_ABANDONED] = 1;
    ck_assert(metric_value(&sample, &subject, ALGSIM_METRIC_WAIT_PROBABILITY) == 0.5);
    sum[SUM_UNFINISHED] = 1;
    ck_assert(isnan(metric_value(&sample, &subject, ALGSIM_METRIC_WAIT_PROBABILITY)));
    ck_assert(metric_value(&sample, &subject, ALGSIM_METRIC_LOSS_PROBABILITY) == 0.2);
    sample_free(&sample);
}
END_TEST

START_TEST(drift_and_outliers_are_not_trusted) {
    Errors noise = {.count = BATCHES_WANTED};
    unsigned short state[] = {1, 2, 3};
    for (size_t i = 0; i < noise.count; i++) noise.part[i] = erand48(state) - 0.5;
    ck_assert(batches_are_trustworthy(&noise));

    Errors drifting = noise, spiked = noise;
    for (size_t i = 0; i < noise.count; i++) drifting.part[i] += (double)i / 128 - 1;
    spiked.part[100] = 20;
    ck_assert(!batches_are_trustworthy(&drifting));
    ck_assert(!batches_are_trustworthy(&spiked));
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("study");
    TCase *files = tcase_create("files"), *others = tcase_create("others");
    tcase_add_checked_fixture(files, enter_folder, leave_folder);
    tcase_add_test(files, a_draft_changes_nothing);
    tcase_add_test(files, links_and_permissions_survive);
    tcase_add_test(files, what_cannot_be_written_is_refused);
    tcase_add_test(others, ordered_output_restores_order_and_salvages_closed_producers);
    tcase_add_test(others, values_are_clean_or_absent);
    tcase_add_test(others, drift_and_outliers_are_not_trusted);
    suite_add_tcase(suite, files);
    suite_add_tcase(suite, others);
    return suite;
}
