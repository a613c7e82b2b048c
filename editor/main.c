/* algsim-editor [--lang pt|en] [file...]: a window for each recovered draft and for each file. */
#include "config.h"
#include "window/files.h"
#include "window/resources.h"
#include "window/window.h"

#include <getopt.h>
#include <glib-unix.h>

enum { STATUS_ERROR = 1, STATUS_USAGE = 2, CARRY_ON = -1 };

typedef struct Launch {
    char **files;
    int status;
} Launch;

static const char *usage(void) {
    return SAY("uso: algsim-editor [--lang pt|en] [arquivo.alg...]\n"
               "Escreva, execute e veja modelos de filas numa só janela.\n"
               "  --lang pt|en  o idioma; o padrão é o de ALGSIM_LANG, ou português\n"
               "  --help        mostra esta ajuda\n"
               "  --version     mostra a versão\n",
               "usage: algsim-editor [--lang pt|en] [file.alg...]\n"
               "Write, run and see queueing models in one window.\n"
               "  --lang pt|en  the language; by default that of ALGSIM_LANG, or Portuguese\n"
               "  --help        show this help\n"
               "  --version     show the version\n");
}

/* Returns the exit status, or CARRY_ON. */
static int read_options(int argc, char **argv) {
    static const struct option options[] = {{"lang", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'v'},
                                            {0}};
    const char *wrong = NULL;
    int question = 0;
    Language language;
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == 'h' || option == 'v')
            question = option;
        else if (option == 'l' && language_parse(optarg, &language))
            g_setenv("ALGSIM_LANG", optarg, TRUE);
        else
            wrong = argv[optind - 1];
    }
    if (wrong) {
        fprintf(stderr,
                SAY("algsim-editor: erro: opção inválida: '%s'\n%s",
                    "algsim-editor: error: invalid option '%s'\n%s"),
                wrong, usage());
        return STATUS_USAGE;
    }
    if (!question) return CARRY_ON;
    fputs(question == 'h' ? usage() : "algsim-editor " PACKAGE_VERSION "\n", stdout);
    return 0;
}

/* With no path, it shows the new model. */
static void open_window(GtkApplication *application, Launch *launch, const char *path) {
    g_autoptr(GError) error = NULL;
    Session *session = session_new(&error);
    if (!session) {
        fprintf(stderr,
                SAY("algsim-editor: erro: não há onde guardar as cópias de segurança: %s\n",
                    "algsim-editor: error: there is nowhere to keep safety copies: %s\n"),
                error->message);
        launch->status = STATUS_ERROR;
        return;
    }
    Editor *editor = window_open(application, session);
    if (path) files_load(editor, path);
}

static void on_activate(GtkApplication *application, Launch *launch) {
    gtk_source_init();
    resources_install();
    g_autoptr(GPtrArray) orphans = session_adopt_orphans();
    g_autoptr(GHashTable) recovered = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < orphans->len; i++) {
        Editor *editor = window_open(application, orphans->pdata[i]);
        if (editor->document.path) g_hash_table_add(recovered, editor->document.path);
    }
    for (char **file = launch->files; *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, NULL);
        if (!g_hash_table_contains(recovered, path)) open_window(application, launch, path);
    }
    if (!orphans->len && !*launch->files) open_window(application, launch, NULL);
}

static gboolean on_told_to_end(void *application) {
    window_abandon_all(application);
    return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv) {
    int status = read_options(argc, argv);
    if (status != CARRY_ON) return status;
    g_setenv("LANGUAGE", SAY("pt_BR", "en"), TRUE); /* for GTK's own dialogs and menus */
    signal(SIGXFSZ, SIG_IGN);                       /* a file too large is then a failed save */
    g_set_prgname("algsim-editor");
    if (!gtk_init_check()) {
        fputs(SAY("algsim-editor: erro: não há tela gráfica; num terminal, use o algsimc\n",
                  "algsim-editor: error: there is no display; in a terminal, use algsimc\n"),
              stderr);
        return STATUS_ERROR;
    }

    /* Each start is a process of its own, so one that dies takes no other with it. */
    g_autoptr(GtkApplication) application =
        gtk_application_new(EDITOR_ID, G_APPLICATION_NON_UNIQUE);
    Launch launch = {argv + optind, 0};
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), &launch);
    const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        g_unix_signal_add(endings[i], on_told_to_end, application);
    status = g_application_run(G_APPLICATION(application), 0, NULL);
    return status ? status : launch.status;
}
