#include "window/hover.h"

#include "window/analysis.h"

enum { WIDEST = 56 }; /* characters */

static void append_label(GtkSourceHoverDisplay *display, const char *text, const char *style) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", WIDEST,
                                    "width-chars", (int)MIN(g_utf8_strlen(text, -1), WIDEST), NULL);
    gtk_widget_add_css_class(label, style);
    gtk_source_hover_display_append(display, label);
}

static gboolean populate(G_GNUC_UNUSED GtkSourceHoverProvider *provider,
                         GtkSourceHoverContext *context, GtkSourceHoverDisplay *display,
                         GError **error) {
    GtkTextIter place;
    Description it;
    g_autoptr(CursorAnalysis) analysis =
        gtk_source_hover_context_get_iter(context, &place) ? analysis_new(&place) : NULL;
    if (!analysis || !describe_cursor(analysis->outline, &it)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "no word here");
        return FALSE;
    }
    append_label(display, it.code, "hover-code");
    append_label(display, it.help, "hover-help");
    return TRUE;
}

static void implement_provider(GtkSourceHoverProviderInterface *interface) {
    interface->populate = populate;
}

typedef GObject HelpProvider;
typedef GObjectClass HelpProviderClass;
G_DEFINE_TYPE_WITH_CODE(HelpProvider, help_provider, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_HOVER_PROVIDER, implement_provider))
static void help_provider_class_init(G_GNUC_UNUSED HelpProviderClass *class) {}
static void help_provider_init(G_GNUC_UNUSED HelpProvider *provider) {}

void hover_attach(GtkSourceView *view) {
    g_autoptr(GObject) provider = g_object_new(help_provider_get_type(), NULL);
    gtk_source_hover_add_provider(gtk_source_view_get_hover(view),
                                  GTK_SOURCE_HOVER_PROVIDER(provider));
}
