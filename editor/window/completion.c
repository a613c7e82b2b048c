#include "window/completion.h"

#include "window/analysis.h"

enum { FEWEST_LETTERS_UNASKED = 3 };

/* GtkSourceView wants a class for the proposals, and another for what provides them. */
G_DECLARE_FINAL_TYPE(WordProposal, word_proposal, WORD, PROPOSAL, GObject)
struct _WordProposal {
    GObject parent;
    CursorAnalysis *analysis; /* which holds the description */
    const Description *description;
};
G_DEFINE_TYPE_WITH_CODE(WordProposal, word_proposal, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void finalise_proposal(GObject *proposal) {
    analysis_release(WORD_PROPOSAL(proposal)->analysis);
    G_OBJECT_CLASS(word_proposal_parent_class)->finalize(proposal);
}

static void word_proposal_class_init(WordProposalClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalise_proposal;
}
static void word_proposal_init(G_GNUC_UNUSED WordProposal *proposal) {}

static bool follows_dot(GtkTextIter start) {
    return gtk_text_iter_backward_char(&start) && gtk_text_iter_get_char(&start) == '.';
}

static void refilter(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                     GtkSourceCompletionContext *context, GListModel *proposals) {
    g_list_store_remove_all(G_LIST_STORE(proposals));
    GtkTextIter start, end;
    if (!gtk_source_completion_context_get_bounds(context, &start, &end)) return;
    g_autofree char *typed = gtk_text_iter_get_slice(&start, &end);
    bool asked = gtk_source_completion_context_get_activation(context) ==
                 GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
    if (!asked && g_utf8_strlen(typed, -1) < FEWEST_LETTERS_UNASKED && !follows_dot(start)) return;

    g_autoptr(CursorAnalysis) analysis = analysis_new(&end);
    DescriptionList found = complete_at_cursor(analysis->outline, analysis->offset);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    LIST_EACH (description, found) {
        if (strcmp(description->spelling, typed) == 0) continue;
        WordProposal *proposal = g_object_new(word_proposal_get_type(), NULL);
        proposal->analysis = g_rc_box_acquire(analysis);
        proposal->description = description;
        g_ptr_array_add(items, proposal);
    }
    g_list_store_splice(G_LIST_STORE(proposals), 0, 0, items->pdata, items->len);
}

static gboolean is_trigger(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                           G_GNUC_UNUSED const GtkTextIter *place, gunichar typed) {
    return typed == '.';
}

static GListModel *populate(GtkSourceCompletionProvider *provider,
                            GtkSourceCompletionContext *context, G_GNUC_UNUSED GError **error) {
    GListModel *proposals = G_LIST_MODEL(g_list_store_new(word_proposal_get_type()));
    refilter(provider, context, proposals);
    return proposals;
}

static void display(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                    G_GNUC_UNUSED GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell) {
    const Description *it = WORD_PROPOSAL(proposal)->description;
    const char *text = NULL;
    switch (gtk_source_completion_cell_get_column(cell)) {
    case GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT: text = it->spelling; break;
    case GTK_SOURCE_COMPLETION_COLUMN_COMMENT: text = it->meaning.word ? it->help : it->code; break;
    case GTK_SOURCE_COMPLETION_COLUMN_DETAILS: text = it->meaning.word ? it->code : it->help; break;
    default: break;
    }
    gtk_source_completion_cell_set_text(cell, text);
}

static void activate(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                     GtkSourceCompletionContext *context, GtkSourceCompletionProposal *proposal) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
    GtkTextIter start, end;
    if (!gtk_source_completion_context_get_bounds(context, &start, &end)) return;
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, WORD_PROPOSAL(proposal)->description->spelling, -1);
    gtk_text_buffer_end_user_action(buffer);
}

static void implement_provider(GtkSourceCompletionProviderInterface *interface) {
    interface->populate = populate;
    interface->refilter = refilter;
    interface->is_trigger = is_trigger;
    interface->display = display;
    interface->activate = activate;
}

typedef GObject WordProvider;
typedef GObjectClass WordProviderClass;
G_DEFINE_TYPE_WITH_CODE(WordProvider, word_provider, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                              implement_provider))
static void word_provider_class_init(G_GNUC_UNUSED WordProviderClass *class) {}
static void word_provider_init(G_GNUC_UNUSED WordProvider *provider) {}

void completion_attach(GtkSourceView *view) {
    GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
    g_autoptr(GObject) provider = g_object_new(word_provider_get_type(), NULL);
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(provider));
    g_object_set(completion, "show-icons", FALSE, "page-size", 8, NULL);
}
