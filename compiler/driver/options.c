#include "driver/options.h"

#include "driver/pipeline.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, CHECK = 256, RUN, DUMP, LSP, TRANSLATE, LANG, VERSION };

/* The leading - keeps the arguments in order, and the : tells a missing value from a bad option. */
static const char short_options[] = "-:o:O::W:Scgvh";
static const struct option long_options[] = {{"check", no_argument, NULL, CHECK},
                                             {"run", no_argument, NULL, RUN},
                                             {"dump", required_argument, NULL, DUMP},
                                             {"lang", required_argument, NULL, LANG},
                                             {"output", required_argument, NULL, 'o'},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, VERSION},
                                             {"lsp", no_argument, NULL, LSP},
                                             {"translate", required_argument, NULL, TRANSLATE},
                                             {0}};

bool driver_error(Language language, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = memory_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "algsimc: %s: %s\n", TR(language, "erro", "error"), cause);
    free(cause);
    return false;
}

void command_line_help(Language language) {
    fputs(TR(language,
             "Uso: algsimc [opções] programa.alg [-- opções da simulação]\n"
             "Compila um programa algSim para um executável. In English: --help --lang en\n\n"
             "  -o arquivo     nome da saída (padrão: o do programa, sem .alg)\n"
             "  --run          compila e executa; o que vem após -- vai para a simulação\n"
             "  --check        só procura erros\n"
             "  --translate=en|pt  escreve o programa com as palavras da outra língua\n"
             "  --lsp          serve a um editor, pelo Language Server Protocol\n"
             "  -S             gera assembly, comentado com as linhas do programa\n"
             "  -c             gera um arquivo objeto\n"
             "  -O0, -O1       sem e com otimização (padrão: -O1)\n"
             "  -g             prepara para o gdb; sem -O1, também não otimiza\n"
             "  -Werror        trata avisos como erros\n"
             "  -v             mostra os comandos executados\n"
             "  --lang pt|en   idioma das mensagens (também ALGSIM_LANG)\n"
             "  --help         mostra esta ajuda\n"
             "  --version      mostra a versão\n"
             "  --dump=etapa   mostra o resultado de uma etapa, ou de todas (all):\n",
             "Usage: algsimc [options] program.alg [-- simulation options]\n"
             "Compiles an algSim program to an executable.\n\n"
             "  -o file        name of the output (default: the program's, without .alg)\n"
             "  --run          compile and run; what follows -- goes to the simulation\n"
             "  --check        only look for errors\n"
             "  --translate=en|pt  print the program with the other language's words\n"
             "  --lsp          serve an editor, by the Language Server Protocol\n"
             "  -S             write assembly, commented with the program's lines\n"
             "  -c             write an object file\n"
             "  -O0, -O1       without and with optimisation (default: -O1)\n"
             "  -g             prepare for gdb; without -O1, do not optimise either\n"
             "  -Werror        treat warnings as errors\n"
             "  -v             show the commands that are run\n"
             "  --lang pt|en   language of the messages (also ALGSIM_LANG)\n"
             "  --help         show this help\n"
             "  --version      show the version\n"
             "  --dump=pass    show the result of one pass, or of all:\n"),
          stdout);
    char *names = pipeline_names();
    printf("      %s\n", names);
    free(names);
}

typedef struct OptionParser {
    CompilerOptions *options;
    const char *word;      /* the argument being read */
    const char *goal_word; /* the one that set the goal */
    bool level_given;
} OptionParser;

static bool set_goal(OptionParser *reading, Goal goal) {
    CompilerOptions *options = reading->options;
    if (reading->goal_word && options->goal != goal)
        return DRIVER_ERROR(options->language, "%s e %s não podem ser usadas juntas",
                            "%s and %s cannot be used together", reading->goal_word, reading->word);
    reading->goal_word = reading->word;
    options->goal = goal;
    return true;
}

static bool set_source(CompilerOptions *options, const char *path) {
    if (options->source)
        return DRIVER_ERROR(options->language, "só um programa por vez: recebi '%s' e '%s'",
                            "one program at a time: got '%s' and '%s'", options->source, path);
    options->source = path;
    return true;
}

static bool add_dump(CompilerOptions *options, const char *name) {
    options->dumps |= pipeline_dumps(name);
    if (pipeline_dumps(name)) return true;
    char *names = pipeline_names();
    DRIVER_ERROR(options->language, "--dump não conhece '%s'; as etapas são: %s all",
                 "--dump does not know '%s'; the passes are: %s all", name, names);
    free(names);
    return false;
}

static bool set_level(OptionParser *reading, const char *level) {
    if (level && strcmp(level, "0") != 0 && strcmp(level, "1") != 0)
        return DRIVER_ERROR(reading->options->language, "não há %s: use -O0 ou -O1",
                            "there is no %s: use -O0 or -O1", reading->word);
    reading->options->optimise = !level || *level == '1';
    return reading->level_given = true;
}

static bool refuse_option(const OptionParser *reading) {
    return DRIVER_ERROR(reading->options->language,
                        "opção desconhecida: %s (as da simulação vêm após --run programa.alg --)",
                        "unknown option: %s (the simulation's come after --run program.alg --)",
                        reading->word);
}

static bool read_option(OptionParser *reading, int option) {
    CompilerOptions *options = reading->options;
    switch (option) {
    case OPERAND: return set_source(options, optarg);
    case 'S': return set_goal(reading, GOAL_ASSEMBLY);
    case 'c': return set_goal(reading, GOAL_OBJECT);
    case CHECK: return set_goal(reading, GOAL_CHECK);
    case RUN: return set_goal(reading, GOAL_RUN);
    case LSP: return set_goal(reading, GOAL_SERVER);
    case TRANSLATE:
        return set_goal(reading, GOAL_TRANSLATE) &&
               (language_parse(optarg, &options->target) ||
                DRIVER_ERROR(options->language, "--translate aceita pt ou en, e não '%s'",
                             "--translate takes pt or en, and not '%s'", optarg));
    case DUMP: return add_dump(options, optarg);
    case 'O': return set_level(reading, optarg);
    case 'g': return options->debug = true;
    case 'v': return options->verbose = true;
    case 'W':
        options->warnings_are_errors = true;
        return strcmp(optarg, "error") == 0 || refuse_option(reading);
    case LANG:
        return language_parse(optarg, &options->language) ||
               DRIVER_ERROR(options->language, "--lang aceita pt ou en, e não '%s'",
                            "--lang takes pt or en, and not '%s'", optarg);
    case 'o':
        options->output = optarg;
        if (*optarg) return true;
        __attribute__((fallthrough));
    case ':':
        return DRIVER_ERROR(options->language, "%s precisa de um valor", "%s needs a value",
                            reading->word);
    default: return refuse_option(reading);
    }
}

/* These hold wherever they stand, even after a mistake. */
static void read_language_and_help(CompilerOptions *options, int argc, char **argv) {
    optind = 0;
    for (int option; (option = getopt_long(argc, argv, short_options, long_options, NULL)) != -1;) {
        if (option == LANG)
            options->language_is_given |= language_parse(optarg, &options->language);
        if (option == 'h') options->goal = GOAL_HELP;
        if (option == VERSION) options->goal = GOAL_VERSION;
    }
}

/* After --: the source, if it is still missing, and then the simulation's arguments. */
static bool read_rest(CompilerOptions *options, char **rest) {
    Language language = options->language;
    if (!options->source && *rest) {
        options->source = *rest++;
        if (*rest && strcmp(*rest, "--") == 0) rest++;
    }
    options->run_arguments = rest - 1;
    if (options->goal == GOAL_SERVER)
        return !(options->source || options->output || options->dumps) ||
               DRIVER_ERROR(language, "--lsp recebe os programas do editor, e não gera saída",
                            "--lsp gets its programs from the editor, and writes no output");
    if (options->goal == GOAL_TRANSLATE && (options->output || options->dumps))
        return DRIVER_ERROR(language, "--translate só escreve na saída padrão; use > arquivo",
                            "--translate writes only to standard output; use > file");
    if (!options->source)
        return DRIVER_ERROR(language, "falta o programa a compilar", "no program to compile");
    if (*rest && options->goal != GOAL_RUN)
        return DRIVER_ERROR(language, "'%s', após --, só faz sentido com --run",
                            "'%s', after --, makes sense only with --run", *rest);
    return true;
}

static bool read_all(CompilerOptions *options, int argc, char **argv) {
    OptionParser reading = {.options = options};
    optind = 0;
    for (;;) {
        reading.word = argv[optind ? optind : 1];
        int option = getopt_long(argc, argv, short_options, long_options, NULL);
        if (option == -1) break;
        if (!read_option(&reading, option)) return false;
    }
    if (!reading.level_given) options->optimise = !options->debug;
    if (options->dumps && !reading.goal_word && !options->output) options->goal = GOAL_DUMP;
    return read_rest(options, argv + optind);
}

bool command_line_read(CompilerOptions *options, int argc, char **argv) {
    *options = (CompilerOptions){.language = language_from_environment()};
    read_language_and_help(options, argc, argv);
    if (options->goal != GOAL_EXECUTABLE || read_all(options, argc, argv)) return true;
    fputs(TR(options->language, "Veja 'algsimc --help'.\n", "See 'algsimc --help'.\n"), stderr);
    return false;
}
