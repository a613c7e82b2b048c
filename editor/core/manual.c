#include "core/manual.h"

#include "core/disk.h"

#include <md4c-html.h>
#include <sys/stat.h>

#define ROOT "/org/algsim/Editor/"

static void append(const MD_CHAR *text, MD_SIZE size, void *html) {
    g_string_append_len(html, text, size);
}

/* Gives a heading the id that links to it use: its words in lower case, joined by hyphens. */
static gboolean name_heading(const GMatchInfo *match, GString *html, G_GNUC_UNUSED void *unused) {
    g_autofree char *level = g_match_info_fetch(match, 1), *title = g_match_info_fetch(match, 2);
    g_autoptr(GRegex) signs = g_regex_new("<[^>]*>|&\\w+;|[^\\p{L}\\p{N}_ -]", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(signs, title, -1, 0, "", 0, NULL);
    g_autofree char *id = g_utf8_strdown(g_strdelimit(words, " ", '-'), -1);
    g_string_append_printf(html, "<h%s id=\"%s\">%s", level, id, title);
    return FALSE;
}

/* `up` leads from the page's folder to the manual's. */
static char *page_of(const char *markdown, const char *up) {
    g_autoptr(GBytes) style = g_resources_lookup_data(ROOT "data/manual.css", 0, NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    g_string_printf(html,
                    "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>algSim</title>\n"
                    "<style>%s</style>\n<nav><a href=\"%sLEIAME.md\">Início</a> "
                    "<a href=\"%sREADME.md\">Home</a></nav>\n",
                    (const char *)g_bytes_get_data(style, NULL), up, up);
    md_html(markdown, (MD_SIZE)strlen(markdown), append, html, MD_FLAG_TABLES, 0);

    g_autoptr(GRegex) heading = g_regex_new("<h([1-6])>(.*)(?=</h)", 0, 0, NULL);
    g_autoptr(GRegex) link = g_regex_new("href=\"[^\":#]*\\.(md|alg|c)(?=[\"#])", 0, 0, NULL);
    g_autofree char *named =
        g_regex_replace_eval(heading, html->str, -1, 0, 0, name_heading, NULL, NULL);
    return g_regex_replace(link, named, -1, 0, "\\0.html", 0, NULL);
}

/* A text, which may be an example, becomes a page with .html after its name. */
static bool unpack_file(const char *resource, const char *path, const char *up, GError **error) {
    g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, NULL);
    const char *data = g_bytes_get_data(bytes, NULL);
    if (g_str_has_suffix(path, ".png"))
        return disk_write(path, data, g_bytes_get_size(bytes), false, error);
    const char *fence = g_str_has_suffix(path, ".md") ? "" : "```\n";
    g_autofree char *markdown = g_strconcat(fence, data, NULL);
    g_autofree char *page = page_of(markdown, up), *page_path = g_strconcat(path, ".html", NULL);
    return disk_write(page_path, page, strlen(page), false, error);
}

static bool unpack_folder(const char *group, const char *folder, const char *up, GError **error) {
    g_mkdir_with_parents(folder, S_IRWXU);
    g_auto(GStrv) names = g_resources_enumerate_children(group, 0, error);
    for (char **name = names; name && *name; name++) {
        g_autofree char *resource = g_strconcat(group, *name, NULL);
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *further_up = g_strconcat(up, "../", NULL);
        if (!(g_str_has_suffix(*name, "/") ? unpack_folder(resource, path, further_up, error)
                                           : unpack_file(resource, path, up, error)))
            return false;
    }
    return names;
}

char *manual_unpack(const char *folder, GError **error) {
    if (!unpack_folder(ROOT "manual/", folder, "", error)) return NULL;
    return g_build_filename(folder, SAY("LEIAME.md.html", "README.md.html"), NULL);
}
