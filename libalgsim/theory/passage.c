/* The rows of the centres go in; those from entering the network to leaving it come out. */
#include "theory/occupancy.h"

#include <math.h>

/* The class's only node after its source, if it is a centre that every served customer exits from.
 */
static const Node *lone_visit(const Flows *flows, size_t class_id) {
    NodeRange span = flows->of_class[class_id];
    if (span.end != span.first + 2) return NULL;
    const Node *source = &flows->nodes.items[span.first], *node = source + 1;
    bool is_direct = !source->irregular && !node->irregular && !node->edge_count;
    return is_direct && node->visit && node->loss_share == 0 ? node : NULL;
}

static void add_up_visits(Analysis *analysis, size_t class_id, Tally *passage) {
    const Flows *flows = &analysis->flows;
    double scale = analysis->flow_scale[class_id], routed_to_loss = 0;
    Tally tally = {{0}};
    double *sum = tally.sum;
    EACH_NODE_OF (node, flows, class_id) {
        if (node->irregular || node->marks & MARK_UNCERTAIN) return;
        /* The steps of a plan at one centre share its row, and are neighbours. */
        const Node *twin = flows_node(flows, node->next_at_centre);
        if (node->visit && !(twin && twin->visit == node->visit))
            tally_add(&tally, &analysis->tallies[node->visit->row]);
        routed_to_loss += scale * node->flow * node->loss_share;
    }
    double arrivals = scale * flows->nodes.items[flows->of_class[class_id].first].flow;
    if (!(arrivals > 0) || isnan(sum[SUM_ARRIVALS] + routed_to_loss)) return;
    sum[SUM_ARRIVALS] = arrivals;
    sum[SUM_LOST] += routed_to_loss;
    double failed = sum[SUM_LOST] + sum[SUM_ABANDONED];
    sum[SUM_SERVED] = sum[SUM_COMPLETIONS] =
        failed > arrivals * (1 - 1e-12) ? 0 : arrivals - failed;
    /* The times of those who leave as lost cannot be told from those of the others. */
    if (failed != 0) sum[SUM_WAIT] = sum[SUM_RESPONSE] = NAN;
    *passage = tally;
    analysis->memory = fmax(analysis->memory, sum[SUM_PRESENT_AREA] / arrivals);
}

static void copy_row(Analysis *analysis, size_t to, size_t from) {
    analysis->tallies[to] = analysis->tallies[from];
    copy_percentiles(analysis, to, from);
}

void passages_solve(Analysis *analysis) {
    const Model *model = analysis->model;
    const Flows *flows = &analysis->flows;
    Tally network = {{0}};
    const Centre *only_centre = NULL;
    bool one_centre = true;
    for (size_t i = 0; i < model->classes.count; i++) {
        if (flows->of_class[i].first == flows->of_class[i].end) continue;
        size_t row = model->classes.items[i].row;
        const Node *lone = lone_visit(flows, i);
        if (lone)
            copy_row(analysis, row, lone->visit->row);
        else if (analysis->flow_scale[i] > 0)
            add_up_visits(analysis, i, &analysis->tallies[row]);
        tally_add(&network, &analysis->tallies[row]);
        one_centre &= lone && (!only_centre || only_centre == lone->centre);
        if (lone) only_centre = lone->centre;
    }
    if (one_centre && only_centre)
        copy_row(analysis, model->network_row, only_centre->row);
    else if (network.sum[SUM_ARRIVALS] > 0)
        analysis->tallies[model->network_row] = network;
}
