#include "window/completion.h"

#include "syntax/vocabulary.h"

#include <stdbool.h>

enum { FEWEST_LETTERS_UNASKED = 3 };

/* GtkSourceView wants a class for the proposals, and another for what provides them. */
G_DECLARE_FINAL_TYPE(WordProposal, word_proposal, WORD, PROPOSAL, GObject)
struct _WordProposal {
    GObject parent;
    const Word *word;
};
G_DEFINE_TYPE_WITH_CODE(WordProposal, word_proposal, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))
static void word_proposal_class_init(G_GNUC_UNUSED WordProposalClass *class) {}
static void word_proposal_init(G_GNUC_UNUSED WordProposal *proposal) {}

static bool follows_dot(GtkTextIter start) {
    return gtk_text_iter_backward_char(&start) && gtk_text_iter_get_char(&start) == '.';
}

static bool is_in_code(GtkSourceBuffer *buffer, const GtkTextIter *place) {
    return !gtk_source_buffer_iter_has_context_class(buffer, place, "comment") &&
           !gtk_source_buffer_iter_has_context_class(buffer, place, "string");
}

static void add_matches(GListStore *proposals, const char *typed, bool members) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Word *word = vocabulary; word < vocabulary + vocabulary_size; word++) {
        bool matches = strlen(word->text) > strlen(typed) &&
                       (word->kind == KIND_MEMBER) == members &&
                       g_ascii_strncasecmp(word->text, typed, strlen(typed)) == 0;
        if (!matches || !g_hash_table_add(seen, (char *)word->text)) continue;
        WordProposal *proposal = g_object_new(word_proposal_get_type(), NULL);
        proposal->word = word;
        g_list_store_append(proposals, proposal);
        g_object_unref(proposal);
    }
}

static void refilter(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                     GtkSourceCompletionContext *context, GListModel *proposals) {
    g_list_store_remove_all(G_LIST_STORE(proposals));
    GtkTextIter start, end;
    if (!gtk_source_completion_context_get_bounds(context, &start, &end)) return;
    g_autofree char *written = gtk_text_iter_get_slice(&start, &end);
    g_autofree char *typed = g_str_to_ascii(written, "C");
    bool asked = gtk_source_completion_context_get_activation(context) ==
                 GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
    bool helps = (strlen(typed) >= FEWEST_LETTERS_UNASKED || (*typed && follows_dot(start))) &&
                 is_in_code(gtk_source_completion_context_get_buffer(context), &start);
    if (asked || helps) add_matches(G_LIST_STORE(proposals), typed, follows_dot(start));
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
    const Word *word = WORD_PROPOSAL(proposal)->word;
    bool is_main =
        gtk_source_completion_cell_get_column(cell) == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT;
    g_autofree char *text = word->kind == KIND_FUNCTION
                                ? g_strdup_printf("%s(%s)", word->text, word->arguments)
                                : g_strdup(word->text);
    gtk_source_completion_cell_set_text(cell, is_main ? text : NULL);
}

static void activate(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                     GtkSourceCompletionContext *context, GtkSourceCompletionProposal *proposal) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
    GtkTextIter start, end;
    if (!gtk_source_completion_context_get_bounds(context, &start, &end)) return;
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, WORD_PROPOSAL(proposal)->word->text, -1);
    gtk_text_buffer_end_user_action(buffer);
}

static void implement_provider(GtkSourceCompletionProviderInterface *interface) {
    interface->populate = populate;
    interface->refilter = refilter;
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
