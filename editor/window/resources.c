#include "window/resources.h"

#include "core/disk.h"

#include <gtksourceview/gtksource.h>

#define ROOT "/org/algsim/Editor/"

void resources_install(void) {
    gtk_source_language_manager_append_search_path(gtk_source_language_manager_get_default(),
                                                   "resource://" ROOT "languages/");
    GdkDisplay *display = gdk_display_get_default();
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), ROOT "data");
    gtk_window_set_default_icon_name(EDITOR_ID);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, ROOT "data/style.css");
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* An uncompressed resource lies in the executable, followed by a zero byte. */
static const char *text_of(const char *folder, const char *file) {
    g_autofree char *path = g_strconcat(ROOT, folder, "/", file, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    return bytes ? g_bytes_get_data(bytes, NULL) : "";
}

const char *resources_new_model(void) { return text_of("data", SAY("new-pt.alg", "new-en.alg")); }

const char *resources_example(const char *file) { return text_of("examples", file); }

char *resources_example_title(const char *file) {
    const char *comment = strstr(resources_example(file), "//");
    if (!comment) return g_strdup(file);
    comment += strlen("//");
    return g_strstrip(g_strndup(comment, strcspn(comment, "\n")));
}

static int by_title(const void *left, const void *right) {
    g_autofree char *a = resources_example_title(*(char *const *)left);
    g_autofree char *b = resources_example_title(*(char *const *)right);
    return g_utf8_collate(a, b);
}

static GStrv example_files(bool models) {
    g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
    g_auto(GStrv) files = g_resources_enumerate_children(ROOT "examples", 0, NULL);
    for (char **file = files; file && *file; file++)
        if (g_str_has_suffix(*file, ".alg") == models) g_strv_builder_add(chosen, *file);
    return g_strv_builder_end(chosen);
}

GStrv resources_examples(void) {
    GStrv files = example_files(true);
    qsort(files, g_strv_length(files), sizeof *files, by_title);
    return files;
}

/* Whatever misses a file that could not be written says so. */
static void unpack(const char *group, const char *file, const char *folder) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    const char *text = text_of(group, file);
    disk_write(path, text, strlen(text), false, NULL);
}

void resources_unpack_data(const char *folder) {
    g_auto(GStrv) files = example_files(false);
    for (char **file = files; *file; file++) unpack("examples", *file, folder);
}

void resources_unpack_colours(const char *folder) {
    GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default();
    unpack("data", "colours.xml", folder);
    gtk_source_style_scheme_manager_set_search_path(schemes, (const char *[]){folder, NULL});
}
