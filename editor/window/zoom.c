#include "window/zoom.h"

#include <gtk/gtk.h>

static const int percentages[] = {70, 80, 90, 100, 115, 130, 150, 175, 200, 250, 300};
enum { NORMAL = 3 };

static int level = NORMAL;

int zoom_by(int steps) {
    static GtkCssProvider *style;
    if (!style) {
        style = gtk_css_provider_new();
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(style),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
    }
    level = CLAMP(level + steps, 0, (int)G_N_ELEMENTS(percentages) - 1);
    g_autofree char *rule = g_strdup_printf(".zoomed { font-size: %d.%dpt; }",
                                            percentages[level] / 10, percentages[level] % 10);
    gtk_css_provider_load_from_data(style, rule, -1);
    return percentages[level];
}

int zoom_reset(void) { return zoom_by(NORMAL - level); }
