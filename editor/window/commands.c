#include "window/commands.h"

#include "core/manual.h"
#include "window/dialogs.h"
#include "window/exporting.h"
#include "window/files.h"
#include "window/resources.h"
#include "window/running.h"
#include "window/zoom.h"

static void undo(Editor *editor) {
    gtk_widget_activate_action(GTK_WIDGET(editor->view), "text.undo", NULL);
}
static void redo(Editor *editor) {
    gtk_widget_activate_action(GTK_WIDGET(editor->view), "text.redo", NULL);
}
static void find(Editor *editor) { search_bar_open(editor->search_bar, false); }
static void replace(Editor *editor) { search_bar_open(editor->search_bar, true); }
static void find_next(Editor *editor) { search_bar_next(editor->search_bar); }
static void find_previous(Editor *editor) { search_bar_previous(editor->search_bar); }
static void next_problem(Editor *editor) { problem_list_visit_next(editor->problems); }
static void close_window(Editor *editor) { gtk_window_close(editor->window); }

static void show_zoom(Editor *editor, int percentage) {
    g_autofree char *status = g_strdup_printf("Zoom: %d%%", percentage);
    gtk_label_set_text(editor->status, status);
}
static void zoom_in(Editor *editor) { show_zoom(editor, zoom_by(1)); }
static void zoom_out(Editor *editor) { show_zoom(editor, zoom_by(-1)); }
static void zoom_normal(Editor *editor) { show_zoom(editor, zoom_reset()); }

static void show_manual(Editor *editor) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_build_filename(editor->session->folder, "manual", NULL);
    g_autofree char *page = manual_unpack(folder, &error);
    if (page)
        dialog_show_page(editor->window, page);
    else
        dialog_tell_not_saved(editor->window, folder, error);
}

static void switch_focus(Editor *editor) {
    if (gtk_widget_is_focus(GTK_WIDGET(editor->view)))
        fields_focus(editor->fields);
    else
        gtk_widget_grab_focus(GTK_WIDGET(editor->view));
}

static void open_example(Editor *editor, GVariant *file) {
    files_open_example(editor, g_variant_get_string(file, NULL));
}

static void turn_to_tab(Editor *editor, GVariant *tab) {
    results_turn_to(editor->results, (Tab)g_variant_get_int32(tab));
}

typedef struct MenuCommand {
    const char *name;
    Deed *deed;
    const char *keys;                 /* separated by spaces */
    const char *portuguese, *english; /* in the menu, unless NULL */
    bool ends_section;
} MenuCommand;

/* Undo and redo have their keys in each text box, which keeps its own history. */
static const MenuCommand commands[] = {
    {"new", files_new, "<Control>n", "Novo", "New", false},
    {"open", files_open, "<Control>o", "Abrir…", "Open…", false},
    {"save", files_save, "<Control>s", "Salvar", "Save", false},
    {"save-as", files_save_as, "<Control><Shift>s", "Salvar como…", "Save as…", true},
    {"undo", undo, "", "Desfazer", "Undo", false},
    {"redo", redo, "", "Refazer", "Redo", false},
    {"find", find, "<Control>f", "Localizar…", "Find…", false},
    {"find-next", find_next, "F3", NULL, NULL, false},
    {"find-previous", find_previous, "<Shift>F3", NULL, NULL, false},
    {"replace", replace, "<Control>h", "Substituir…", "Replace…", false},
    {"next-problem", next_problem, "F8", "Ir ao próximo erro", "Go to the next error", false},
    {"switch-focus", switch_focus, "F6", "Ir aos campos ou ao texto",
     "Go to the fields or the text", true},
    {"run", running_start, "F5", "Executar", "Run", false},
    {"animate", running_animate, "F7", "Ver a animação", "Watch the animation", false},
    {"stop", running_stop, "<Shift>F5", "Parar", "Stop", false},
    {"export-csv", export_csv, "<Control>e", "Exportar CSV…", "Export CSV…", false},
    {"export-picture", export_picture, "<Control><Shift>e", "Exportar a figura…",
     "Export the picture…", true},
    {"zoom-in", zoom_in, "<Control>plus <Control>equal <Control>KP_Add", "Aumentar o texto",
     "Zoom in", false},
    {"zoom-out", zoom_out, "<Control>minus <Control>KP_Subtract", "Diminuir o texto", "Zoom out",
     false},
    {"zoom-normal", zoom_normal, "<Control>0 <Control>KP_0", "Tamanho normal", "Normal size", true},
    {"manual", show_manual, "F1", "Manual", "Manual", false},
    {"close", close_window, "<Control>q", "Fechar", "Close", true}};

static void add_action(Editor *editor, const char *name, const GVariantType *argument,
                       GCallback callback) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(name, argument);
    g_signal_connect_swapped(action, "activate", callback, editor);
    g_action_map_add_action(G_ACTION_MAP(editor->window), G_ACTION(action));
}

static void bind_key(Editor *editor, const char *name, const char *keys) {
    g_auto(GStrv) each = g_strsplit(keys, " ", 0);
    g_autofree char *action = g_strconcat("win.", name, NULL);
    gtk_application_set_accels_for_action(gtk_window_get_application(editor->window), action,
                                          (const char *const *)each);
}

void commands_install(Editor *editor) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        add_action(editor, commands[i].name, NULL, G_CALLBACK(commands[i].deed));
        bind_key(editor, commands[i].name, commands[i].keys);
    }
    add_action(editor, "example", G_VARIANT_TYPE_STRING, G_CALLBACK(open_example));
    add_action(editor, "tab", G_VARIANT_TYPE_INT32, G_CALLBACK(turn_to_tab));
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        g_autofree char *name = g_strdup_printf("tab(%d)", tab);
        g_autofree char *key = g_strdup_printf("<Alt>%d", tab + 1);
        bind_key(editor, name, key);
    }
}

static GtkWidget *main_menu_new(void) {
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = NULL;
    for (const MenuCommand *it = commands; it < commands + G_N_ELEMENTS(commands); it++) {
        g_autofree char *action = g_strconcat("win.", it->name, NULL);
        if (!section) section = g_menu_new();
        if (it->portuguese) g_menu_append(section, SAY(it->portuguese, it->english), action);
        if (!it->ends_section) continue;
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        g_clear_object(&section);
    }
    return g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "open-menu-symbolic", "menu-model", menu,
                        "primary", TRUE, "tooltip-text", "Menu", NULL);
}

static GtkWidget *examples_menu_new(void) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_auto(GStrv) files = resources_examples();
    for (char **file = files; *file; file++) {
        g_autofree char *title = resources_example_title(*file);
        g_autoptr(GString) label = g_string_new(title);
        g_string_replace(label, "_", "__", 0); /* one alone would mark a key */
        g_autofree char *action = g_strconcat("win.example::", *file, NULL);
        g_menu_append(menu, label->str, action);
    }
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", SAY("_Exemplos", "_Examples"),
                        "use-underline", TRUE, "menu-model", menu, NULL);
}

static GtkWidget *button_new(const char *label, const char *action, const char *tip) {
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "tooltip-text", tip,
                        "focus-on-click", FALSE, NULL);
}

GtkWidget *commands_header_bar(void) {
    GtkHeaderBar *bar = GTK_HEADER_BAR(gtk_header_bar_new());
    gtk_header_bar_pack_start(bar, button_new(SAY("Novo", "New"), "win.new", "Ctrl+N"));
    gtk_header_bar_pack_start(bar, button_new(SAY("Abrir", "Open"), "win.open", "Ctrl+O"));
    gtk_header_bar_pack_start(bar, button_new(SAY("Salvar", "Save"), "win.save", "Ctrl+S"));
    gtk_header_bar_pack_start(bar, examples_menu_new());
    GtkWidget *run = button_new(SAY("▶  Executar", "▶  Run"), "win.run", "F5");
    gtk_widget_add_css_class(run, "suggested-action");
    gtk_header_bar_pack_end(bar, main_menu_new());
    gtk_header_bar_pack_end(bar, button_new(SAY("■  Parar", "■  Stop"), "win.stop", "Shift+F5"));
    gtk_header_bar_pack_end(bar, run);
    return GTK_WIDGET(bar);
}
