/* The event list, the heap and the queue by size, against a linear search over the same random
 * operations. */
#include "../unit/unit.h"

#include "engine/events.h"
#include "engine/priority_queue.h"
#include "replication/heap.h"

enum { ITEMS = 300, STEPS = 50000 };

typedef struct Item {
    bool present;
    int64_t key, order;
    EventSlot slot;
    HeapNode node;
} Item;

static Item *lowest(Item *items) {
    Item *best = NULL;
    for (Item *item = items; item < items + ITEMS; item++)
        if (item->present && (!best || item->key < best->key ||
                              (item->key == best->key && item->order < best->order)))
            best = item;
    return best;
}

static int64_t below(int64_t limit, int step, int use) {
    return (int64_t)(stream_key((StreamKey)step, (uint64_t)use) % (uint64_t)limit);
}

START_TEST(events_come_by_time_then_kind_then_scheduling) {
    Item items[ITEMS] = {0};
    EventList list = {0};
    events_reset(&list);
    for (int step = 0; step < STEPS; step++) {
        Item *item = &items[below(ITEMS, step, 0)];
        if (!item->present) {
            int64_t kind = below(EVENT_DEADLINE + 1, step, 1);
            *item =
                (Item){.present = true, .key = below(20, step, 2), .order = kind * STEPS + step};
            item->slot = events_add(&list, item->key, (EventKind)kind, item);
        } else if (below(2, step, 3)) {
            ck_assert_int_eq(events_time(&list, item->slot), item->key);
            events_cancel(&list, &item->slot);
            item->present = false;
        } else {
            item = lowest(items);
            ck_assert_ptr_eq(events_take(&list, events_first(&list)), item);
            item->present = false;
        }
    }
    for (Item *item; (item = lowest(items)); item->present = false)
        ck_assert_ptr_eq(events_take(&list, events_first(&list)), item);
    ck_assert_uint_eq(events_pending(&list), 0);
    ck_assert_int_eq(events_first(&list).time, TICKS_NEVER);
    events_free(&list);
}

START_TEST(the_heap_yields_the_lowest_and_removes_any) {
    Item items[ITEMS] = {0};
    Heap heap = {0};
    Arena arena = {0};
    for (int step = 0; step < STEPS; step++) {
        Item *item = &items[below(ITEMS, step, 0)];
        if (!item->present) {
            *item = (Item){.present = true,
                           .key = below(20, step, 1) - 10,
                           .order = STEPS + (step % 2 ? step : -step)};
            heap_push(&heap, &arena, (HeapEntry){item->key, item->order, &item->node});
            continue;
        }
        if (below(2, step, 2)) item = lowest(items);
        ck_assert_ptr_eq(heap.items[0].node, &lowest(items)->node);
        ck_assert_ptr_eq(heap_remove(&heap, item->node.position).node, &item->node);
        item->present = false;
    }
    arena_free(&arena);
}

/* With few customers it stays in its short list, and with many that overflows to the heap. */
START_TEST(a_queue_by_size_yields_the_smallest_and_puts_the_displaced_ahead) {
    int64_t customers = _i ? ITEMS : 2 * PRIORITY_QUEUE_MOST_IN_FRONT;
    Item items[ITEMS] = {0};
    Engine engine = {0};
    Customer *all = NEW_ARRAY(&engine.arena, Customer, ITEMS);
    PriorityQueue queue = {0};
    for (int step = 0; step < STEPS; step++) {
        int64_t i = below(customers, step, 0);
        if (!items[i].present) {
            all[i].remaining = below(20, step, 1);
            all[i].begun = below(2, step, 2);
            items[i] = (Item){
                .present = true, .key = all[i].remaining, .order = all[i].begun ? -step : step};
            priority_queue_add_by_size(&engine, &queue, &all[i]);
        } else if (below(2, step, 3)) {
            priority_queue_remove_by_size(&queue, &all[i]);
            items[i].present = false;
        } else {
            i = lowest(items) - items;
            ck_assert_int_eq(priority_queue_lowest(&queue), items[i].key);
            ck_assert_ptr_eq(priority_queue_take_by_size(&queue), &all[i]);
            items[i].present = false;
        }
    }
    arena_free(&engine.arena);
}

START_TEST(a_ring_keeps_its_order_as_it_grows) {
    Ring ring = {0};
    Arena arena = {0};
    int64_t pushed = 0, popped = 0;
    for (int step = 0; step < STEPS; step++) {
        if (ring.count == ring.room) ring_grow(&ring, &arena);
        if (ring.count && below(5, step, 0) < 2)
            ck_assert_int_eq(ring_pop(&ring), popped++);
        else
            ring_push(&ring, pushed++);
    }
    ck_assert_int_eq((int64_t)ring.count, pushed - popped);
    arena_free(&arena);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("engine containers");
    TCase *tests = tcase_create("random operations");
    tcase_add_test(tests, events_come_by_time_then_kind_then_scheduling);
    tcase_add_test(tests, the_heap_yields_the_lowest_and_removes_any);
    tcase_add_loop_test(tests, a_queue_by_size_yields_the_smallest_and_puts_the_displaced_ahead, 0,
                        2);
    tcase_add_test(tests, a_ring_keeps_its_order_as_it_grows);
    suite_add_tcase(suite, tests);
    return suite;
}
