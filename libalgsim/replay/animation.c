/* The user's names reach the script as JSON in the text of a hidden element, and it shows them only
 * as text. */
#include "replay/animation.h"

#include "replay/recording.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_NAME = 60, LONGEST_FAILURE = 4000, MOST_NAMED_CLASSES = 1000 };

extern const char animation_style[], animation_script[]; /* assets.S */

static const char *as_string(Page *page, const char *text) {
    return quote_markup(&page->arena, quote_json(&page->arena, text));
}

/* Characters without width could make a fitted name of any length, hence the cut in bytes. */
static const char *as_name(Page *page, const char *name) {
    name = JOIN(page, "%.*s", 4 * LONGEST_NAME, name ? name : "");
    return as_string(page, text_fitted(&page->arena, name, LONGEST_NAME));
}

static const char *as_number(Page *page, double number) {
    return isfinite(number) ? JOIN(page, "%.12g", number) : "null";
}

static void put_boxes(Page *page, const Boxes *boxes) {
#define AS_NAME(id, name) name,
    static const char *const kinds[] = {BOX_KINDS(AS_NAME)};
    const Model *model = boxes->model;
    for (size_t i = 0; i < boxes->list.count; i++) {
        const Box *box = &boxes->list.items[i];
        fprintf(page->stream, "%s\n{\"kind\":\"%s\",\"name\":%s,\"to\":[", i ? "," : "",
                kinds[box->kind], as_name(page, box->name));
        const char *comma = "";
        for (size_t to = 0; to < boxes->list.count; to++) {
            if (!boxes->has_arrow[i][to]) continue;
            fprintf(page->stream, "%s%zu", comma, to);
            comma = ",";
        }
        fputc(']', page->stream);
        if (box->kind == BOX_CENTRE) {
            const Centre *centre = &model->centres.items[box->index];
            /* Whether its customers have no numbered server. */
            bool shares =
                centre->discipline == ALGSIM_DISCIPLINE_PS || centre->use == ALGSIM_USE_ACTORS;
            fprintf(page->stream, ",\"servers\":%s,\"shares\":%d,\"countsIdle\":%d",
                    as_number(page, centre->servers), shares, centre->is_operated);
        }
        fputc('}', page->stream);
    }
}

static void put_classes(Page *page, const Boxes *boxes) {
    const Model *model = boxes->model;
    for (size_t i = 0; i < model->classes.count && i < MOST_NAMED_CLASSES; i++) {
        const CustomerClass *customers = &model->classes.items[i];
        fprintf(page->stream, "%s\n{\"name\":%s,\"source\":%zu}", i ? "," : "",
                as_name(page, customers->name),
                customers->source < model->sources.count ? boxes->of_source[customers->source] : 0);
    }
}

static void put_model(Page *page, const Replay *replay, const Boxes *boxes,
                      const Recording *recording) {
    fprintf(page->stream,
            "<pre id=\"model\" hidden>{\"unit\":%s,\"warmup\":%s,\"windowEnd\":%s,\"isCut\":%d,"
            "\"grouped\":%zu,\"mostProcesses\":%d,\"mostPassiveQueues\":%d,\"failure\":%s,\n"
            "\"boxes\":[",
            as_name(page, replay->unit), as_number(page, replay->recipe.run.warmup),
            as_number(page, recording->window_end), recording->is_cut, boxes->grouped,
            recording->lacks_processes ? RECORDING_MOST_PROCESSES : 0,
            boxes->model->passive_queues.count > RECORDING_MOST_PASSIVE_QUEUES
                ? RECORDING_MOST_PASSIVE_QUEUES
                : 0,
            as_string(page, JOIN(page, "%.*s", LONGEST_FAILURE,
                                 recording->failure ? recording->failure : "")));
    put_boxes(page, boxes);
    fputs("],\n\"classes\":[", page->stream);
    put_classes(page, boxes);
    fputs("]}</pre>\n", page->stream);
}

void animation_write(Page *page, const Replay *replay) {
    Boxes boxes;
    boxes_make(&boxes, page, replay->recipe.run.model);
    Recording recording = recording_make(replay, &boxes);
    const char *title = quote_markup(
        &page->arena, JOIN(page, "%.*s", LONGEST_NAME, replay->recipe.main->program->name));
    fprintf(page->stream,
            "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n<noscript>%s</noscript>\n",
            TR(page->language, "pt-BR", "en"), title, animation_style,
            TR(page->language, "Esta animação precisa de JavaScript.",
               "This animation needs JavaScript."));
    put_model(page, replay, &boxes, &recording);
    fprintf(page->stream,
            "<script id=\"records\" type=\"application/json\">[%s]</script>\n"
            "<script>\n%s</script>\n</body>\n</html>\n",
            recording.records, animation_script);
    free(recording.records);
    free(recording.failure);
}
