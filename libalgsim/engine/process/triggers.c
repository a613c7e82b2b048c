#include "engine/process/triggers.h"

#include "random/stream.h"

static Trigger *older(Trigger *a, Trigger *b) { return !a || (b && b->ticket < a->ticket) ? b : a; }

static Trigger *oldest_in(const Trigger *tree) { return tree ? tree->oldest : NULL; }

static Trigger *updated(Trigger *node) {
    node->oldest = older(node, older(oldest_in(node->child[0]), oldest_in(node->child[1])));
    return node;
}

static bool follows(const Trigger *a, const Trigger *b) {
    return a->bound != b->bound ? a->bound > b->bound : a->serial > b->serial;
}

static bool outranks(const Trigger *a, const Trigger *b) {
    return stream_key(0, a->serial) > stream_key(0, b->serial);
}

void triggers_add(Trigger **root, Trigger *trigger) {
    Trigger *node = *root;
    if (!node) {
        trigger->child[0] = trigger->child[1] = NULL;
        *root = updated(trigger);
        return;
    }
    bool side = follows(trigger, node);
    triggers_add(&node->child[side], trigger);
    if (node->child[side] == trigger && outranks(trigger, node)) {
        node->child[side] = trigger->child[!side];
        trigger->child[!side] = updated(node);
        *root = trigger;
    }
    updated(*root);
}

static Trigger *joined(Trigger *left, Trigger *right) {
    if (!left || !right) return left ? left : right;
    if (outranks(left, right)) {
        left->child[1] = joined(left->child[1], right);
        return updated(left);
    }
    right->child[0] = joined(left, right->child[0]);
    return updated(right);
}

void triggers_remove(Trigger **root, const Trigger *trigger) {
    Trigger *node = *root;
    if (node == trigger) {
        *root = joined(node->child[0], node->child[1]);
        return;
    }
    triggers_remove(&node->child[follows(trigger, node)], trigger);
    updated(node);
}

Trigger *triggers_oldest(Trigger *root, double low, double high) {
    while (root && (root->bound < low || root->bound > high)) root = root->child[root->bound < low];
    if (!root) return NULL;
    Trigger *oldest = root;
    /* Down each edge of the range, a node inside it has its whole inner subtree inside too. */
    for (int side = 0; side < 2; side++) {
        for (Trigger *node = root->child[side]; node;) {
            bool inside = node->bound >= low && node->bound <= high;
            if (inside) oldest = older(oldest, older(node, oldest_in(node->child[!side])));
            node = node->child[inside ? side : !side];
        }
    }
    return oldest;
}
