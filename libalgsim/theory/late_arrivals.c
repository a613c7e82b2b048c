/* How many of the window's customers reach each centre only after the window. Those who are inside
 * when it closes are passed along the routes, once round any loop. */
#include "stats/steadiness.h"
#include "theory/analysis.h"

#include <math.h>

/* With a warm-up, the sums give only the change across the window and the mean level. */
static double present_at_close(const Analysis *analysis, size_t row) {
    const Sample *whole = analysis->whole;
    const double *sum = whole->batches->rows[row].sum;
    double growth = steadiness_backlog(sum);
    if (analysis->results->warmup == 0) return growth;
    return sum[SUM_PRESENT_AREA] / whole->batches->duration * whole->replications + growth / 2;
}

/* The share of a node's customers that take an edge; where the model does not say, as seen. */
static double share_taking(const Analysis *analysis, const Node *node, const Edge *edge) {
    if (edge->share > 0) return edge->share;
    const Node *next = &analysis->flows.nodes.items[edge->to];
    if (node->edge_count == 1 || !node->visit || !next->visit) return 1 / (double)node->edge_count;
    const Tally *rows = analysis->whole->batches->rows;
    return fmin(1, rows[next->visit->row].sum[SUM_ARRIVALS] /
                       rows[node->visit->row].sum[SUM_COMPLETIONS]);
}

/* Those of a class who are at no centre are in its first process. */
static void place_customers(const Analysis *analysis, double *inside) {
    const Flows *flows = &analysis->flows;
    for (size_t i = 0; i < analysis->model->classes.count; i++) {
        double elsewhere = present_at_close(analysis, analysis->model->classes.items[i].row);
        const Node *stage = NULL;
        EACH_NODE_OF (node, flows, i) {
            if (!node->target) continue;
            if (!stage && node->target->kind == TARGET_STAGE) stage = node;
            if (!node->visit) continue;
            inside[node - flows->nodes.items] =
                fmax(present_at_close(analysis, node->visit->row), 0);
            elsewhere -= inside[node - flows->nodes.items];
        }
        if (stage) inside[stage - flows->nodes.items] = fmax(elsewhere, 0);
    }
}

void late_arrivals_estimate(Analysis *analysis) {
    const Flows *flows = &analysis->flows;
    const Batch *whole = analysis->whole->batches;
    double customers = whole->rows[analysis->model->network_row].sum[SUM_ARRIVALS];
    if (!(customers > 0 && whole->duration > 0)) return;
    size_t count = flows->nodes.count;
    double *inside = NEW_ARRAY(&analysis->arena, double, count);
    double *coming = NEW_ARRAY(&analysis->arena, double, count);
    place_customers(analysis, inside);
    for (size_t position = count; position-- > 0;) {
        size_t index = analysis->downstream_first[position];
        const Node *node = &flows->nodes.items[index];
        double late = coming[index];
        if (node->centre) {
            double *share =
                &analysis->results->centres[node->centre - flows->model->centres.items].late_share;
            *share = fmin(*share + late / customers, 1);
        }
        for (size_t i = 0; i < node->edge_count; i++) {
            const Edge *edge = &flows->edges.items[node->first_edge + i];
            coming[edge->to] += (inside[index] + late) * share_taking(analysis, node, edge);
        }
    }
}
