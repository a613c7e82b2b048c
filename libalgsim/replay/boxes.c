#include "replay/boxes.h"

/* An array that cannot have a box for each member gets a few, and one for the rest. */
enum { MOST_OF_ONE_ARRAY = 12, MOST_OF_A_LONG_ARRAY = 5 };

static size_t add_box(Boxes *boxes, Box box) {
    ARENA_PUSH(&boxes->page->arena, boxes->list, box);
    return boxes->list.count - 1;
}

size_t boxes_of_process(Boxes *boxes, const AlgSimProcess *type) {
    size_t count = 0;
    LIST_EACH (box, boxes->list) {
        if (box->kind != BOX_PROCESS) continue;
        if (box->process == type || !box->process) return (size_t)(box - boxes->list.items);
        count++;
    }
    if (count < MOST_PROCESS_BOXES) return add_box(boxes, (Box){BOX_PROCESS, type->name, 0, type});
    return add_box(boxes,
                   (Box){.kind = BOX_PROCESS, TR(boxes->page->language, "outros", "others")});
}

static void add_sources(Boxes *boxes) {
    const Model *model = boxes->model;
    Language language = boxes->page->language;
    for (size_t i = 0; i < model->sources.count; i++) {
        const char *name = model->single_queue     ? TR(language, "chegadas", "arrivals")
                           : i < MOST_SOURCE_BOXES ? model->sources.items[i].name
                                                   : TR(language, "as demais", "the others");
        boxes->of_source[i] = i > MOST_SOURCE_BOXES
                                  ? boxes->of_source[i - 1]
                                  : add_box(boxes, (Box){.kind = BOX_SOURCE, name});
        boxes->grouped += i >= MOST_SOURCE_BOXES;
    }
}

static bool is_place(const Declaration *declared) {
    return declared->kind == DECLARED_CENTRE || declared->kind == DECLARED_SEMAPHORE ||
           declared->kind == DECLARED_CHANNEL || declared->kind == DECLARED_TEAM;
}

static size_t boxes_for(const Declaration *declared, size_t most) {
    if (declared->count <= most) return declared->count;
    return most < MOST_OF_A_LONG_ARRAY ? most : MOST_OF_A_LONG_ARRAY;
}

/* The most boxes that one array may have for all to fit; at least 1. */
static size_t boxes_per_array(const Model *model) {
    for (size_t most = MOST_OF_ONE_ARRAY;; most--) {
        size_t count = 0;
        LIST_EACH (declared, model->declarations)
            if (is_place(declared)) count += boxes_for(declared, most);
        if (count <= MOST_PLACE_BOXES || most == 1) return most;
    }
}

static void add_places(Boxes *boxes) {
    Page *page = boxes->page;
    const Model *model = boxes->model;
    size_t most = boxes_per_array(model), end = boxes->list.count + MOST_PLACE_BOXES;
    LIST_EACH (declared, model->declarations) {
        bool is_centre = declared->kind == DECLARED_CENTRE;
        size_t *box_of = is_centre ? boxes->of_centre : boxes->of_passive_queue;
        size_t own = boxes_for(declared, most) - (declared->count > most);
        for (size_t i = 0; is_place(declared) && i < declared->count; i++) {
            size_t index = (is_centre ? declared->first : declared->first_queue) + i;
            if (boxes->list.count > end || i > own) {
                /* It joins the latest group. */
            } else if (boxes->list.count == end) {
                add_box(boxes, (Box){.kind = BOX_GROUP, SAY(page, "os demais", "all the others")});
            } else if (i == own) {
                add_box(boxes, (Box){.kind = BOX_GROUP,
                                     JOIN(page, "%s[%zu..%zu]", declared->name, own + 1,
                                          declared->count)});
            } else if (is_centre) {
                add_box(boxes, (Box){BOX_CENTRE, model->centres.items[index].name, .index = index});
            } else {
                add_box(boxes, (Box){declared->kind == DECLARED_CHANNEL ? BOX_CHANNEL
                                     : declared->kind == DECLARED_TEAM  ? BOX_TEAM
                                                                        : BOX_SEMAPHORE,
                                     model->passive_queues.items[index].name, .index = index});
            }
            box_of[index] = boxes->list.count - 1;
            boxes->grouped += boxes->list.items[box_of[index]].kind == BOX_GROUP;
        }
    }
}

/* A selector gets no box: arrows go straight to its options. */
typedef struct Router {
    Boxes *boxes;
    bool *is_drawn; /* by box and selector, since many centres may share both */
} Router;

static void add_arrows(Router *router, size_t from, const RouteEdges *edges);

static void add_arrow(Router *router, size_t from, const Target *target) {
    Boxes *boxes = router->boxes;
    const Model *model = boxes->model;
    if (target->kind != TARGET_SELECTOR) {
        size_t to = target->kind == TARGET_CENTRE ? boxes->of_centre[target->index]
                    : target->kind == TARGET_STAGE
                        ? boxes_of_process(boxes, model->stages.items[target->index].process)
                    : target->kind == TARGET_LOSS ? BOX_LOSS
                                                  : BOX_EXIT;
        boxes->has_arrow[from][to] = true;
        return;
    }
    bool *is_drawn = &router->is_drawn[from * model->selectors.count + target->index];
    if (*is_drawn) return;
    *is_drawn = true;
    LIST_EACH (option, target->options) add_arrow(router, from, option->target);
    LIST_EACH (member, target->centres)
        add_arrows(router, boxes->of_centre[(*member)->index], &target->onward);
}

static void add_arrows(Router *router, size_t from, const RouteEdges *edges) {
    LIST_EACH (edge, *edges) add_arrow(router, from, edge->target);
}

/* The page adds the ways out that no route names, and the ways of processes, as it meets them. */
static void add_routes(Boxes *boxes) {
    const Model *model = boxes->model;
    Router router = {boxes,
                     NEW_ARRAY(&boxes->page->arena, bool, MOST_BOXES * model->selectors.count)};
    for (size_t i = 0; i < model->sources.count; i++)
        add_arrows(&router, boxes->of_source[i], &model->sources.items[i].edges);
    for (size_t i = 0; i < model->centres.count; i++)
        for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            add_arrows(&router, boxes->of_centre[i], &model->centres.items[i].edges[outlet]);
    for (size_t i = 0; i < model->passive_queues.count; i++)
        if (model->passive_queues.items[i].team)
            LIST_EACH (served, model->passive_queues.items[i].team->served)
                boxes->has_arrow[boxes->of_passive_queue[i]][boxes->of_centre[*served]] = true;
    LIST_EACH (stage, model->stages)
        add_arrows(&router, boxes_of_process(boxes, stage->process), &stage->edges);
}

void boxes_make(Boxes *boxes, Page *page, const Model *model) {
    *boxes =
        (Boxes){.page = page,
                .model = model,
                .of_source = NEW_ARRAY(&page->arena, size_t, model->sources.count),
                .of_centre = NEW_ARRAY(&page->arena, size_t, model->centres.count),
                .of_passive_queue = NEW_ARRAY(&page->arena, size_t, model->passive_queues.count)};
    add_box(boxes, (Box){.kind = BOX_EXIT, TR(page->language, "saída", "exit")});
    add_box(boxes, (Box){.kind = BOX_LOSS, TR(page->language, "perda", "loss")});
    add_sources(boxes);
    add_places(boxes);
    add_routes(boxes);
}
