#include "program/options.h"

#include "base/output_file.h"
#include "replay/tables.h"
#include "smpl/smpl.h"

#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_THREADS = 4096, OPERAND = 1 };

enum {
    SWEEP = 256,
    COMPARE,
    PER_REPLICATION,
    SCENARIOS,
    SEED,
    FORMAT,
    STATES,
    PERIODS,
    TRACE,
    ANIMATION,
    CUSTOMER_TABLE,
    EVENT_TABLE,
    CUSTOMERS,
    SMPL,
    PLOT,
    METRIC,
    HTML,
    DIAGRAM,
    SHARD,
    MERGE,
    ENGINE,
    MAX_PRESENT,
    LANG,
    VERSION
};

/* The dash returns operands in their place, and the colon tells a missing value apart. */
static const char short_options[] = "-:D:r:j:o:h";
static const struct option long_options[] = {
    {"sweep", required_argument, NULL, SWEEP},
    {"compare", no_argument, NULL, COMPARE},
    {"per-replication", no_argument, NULL, PER_REPLICATION},
    {"scenarios", required_argument, NULL, SCENARIOS},
    {"seed", required_argument, NULL, SEED},
    {"replications", required_argument, NULL, 'r'},
    {"format", required_argument, NULL, FORMAT},
    {"output", required_argument, NULL, 'o'},
    {"states", no_argument, NULL, STATES},
    {"trace", required_argument, NULL, TRACE},
    {"animation", required_argument, NULL, ANIMATION},
    {"print-customers", required_argument, NULL, CUSTOMER_TABLE},
    {"print-events", required_argument, NULL, EVENT_TABLE},
    {"periods", no_argument, NULL, PERIODS},
    {"customers", required_argument, NULL, CUSTOMERS},
    {"smpl", optional_argument, NULL, SMPL},
    {"plot", required_argument, NULL, PLOT},
    {"metric", required_argument, NULL, METRIC},
    {"html", required_argument, NULL, HTML},
    {"diagram", required_argument, NULL, DIAGRAM},
    {"shard", required_argument, NULL, SHARD},
    {"merge", no_argument, NULL, MERGE},
    {"engine", required_argument, NULL, ENGINE},
    {"max-present", required_argument, NULL, MAX_PRESENT},
    {"lang", required_argument, NULL, LANG},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {0}};

static int64_t whole_number(AlgSim *sim, const char *option, const char *text, int64_t most) {
    char *end;
    double number = strtod(text, &end);
    if (*end || !(number >= 1 && number <= (double)most) || number != floor(number))
        FAIL(sim, 0, "%s pede um número inteiro de 1 a %" PRId64 ", e não '%s'",
             "%s takes a whole number from 1 to %" PRId64 ", not '%s'", option, most, text);
    return (int64_t)number;
}

/* `words` are separated by bars. */
static int choice(AlgSim *sim, const char *option, const char *text, const char *words) {
    const char *word = words;
    for (int index = 0;; index++) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(text, word, length) == 0) return index;
        if (!word[length])
            FAIL(sim, 0, "%s pede %s, e não '%s'", "%s takes %s, not '%s'", option, words, text);
        word += length + 1;
    }
}

static const char *file_name(AlgSim *sim, const char *option, const char *text) {
    if (!*text) FAIL(sim, 0, "%s pede o nome de um arquivo", "%s takes the name of a file", option);
    return text;
}

static void assign(AlgSim *sim, Options *options, const char *text, bool is_sweep) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        FAIL(sim, 0, "%s pede nome=valor, sem espaços em volta do '=', e não '%s'",
             "%s takes name=value, with no spaces around the '=', not '%s'",
             is_sweep ? "--sweep" : "-D", text);
    char *name = arena_printf(&options->arena, "%.*s", (int)(equals - text), text);
    ARENA_PUSH(&options->arena, options->assignments, (Assignment){name, equals + 1, is_sweep});
}

static void assign_setting(const AlgSim *sim, Options *options, AlgSimSetting setting,
                           const char *value) {
    ARENA_PUSH(&options->arena, options->assignments,
               (Assignment){spelt(sim->language, setting_words[setting]), value, false});
}

static Share share_of(AlgSim *sim, Options *options, const char *text) {
    const char *slash = strchr(text, '/');
    if (!slash)
        FAIL(sim, 0, "--shard pede i/n, como 2/8, e não '%s'",
             "--shard takes i/n, such as 2/8, not '%s'", text);
    int64_t count = whole_number(sim, "--shard i/n (n)", slash + 1, SHARD_MOST);
    char *index = arena_printf(&options->arena, "%.*s", (int)(slash - text), text);
    return (Share){(uint64_t)whole_number(sim, "--shard i/n (i)", index, count) - 1,
                   (uint64_t)count};
}

static void apply(AlgSim *sim, Options *options, int option, char *value) {
    switch (option) {
    case OPERAND: ARENA_PUSH(&options->arena, options->shard_paths, value); break;
    case 'D': assign(sim, options, value, false); break;
    case SWEEP: assign(sim, options, value, true); break;
    case 'r': assign_setting(sim, options, ALGSIM_SETTING_REPLICATIONS, value); break;
    case SEED: assign_setting(sim, options, ALGSIM_SETTING_SEED, value); break;
    case SCENARIOS:
        if (options->scenarios)
            FAIL(sim, 0, "--scenarios só pode ser dado uma vez",
                 "--scenarios may be given only once");
        options->scenarios = file_name(sim, "--scenarios", value);
        break;
    case 'j': options->threads = (size_t)whole_number(sim, "-j", value, MOST_THREADS); break;
    case 'o': options->output = strcmp(value, "-") == 0 ? NULL : file_name(sim, "-o", value); break;
    case FORMAT:
        options->looks.format = (ReportFormat)choice(sim, "--format", value, "text|csv|json");
        options->format_given = true;
        break;
    case COMPARE: options->looks.compare = true; break;
    case PER_REPLICATION: options->measuring.per_replication = true; break;
    case STATES: options->measuring.states = true; break;
    case ENGINE:
        options->measuring.events_only = choice(sim, "--engine", value, "auto|events");
        break;
    case TRACE: options->trace = file_name(sim, "--trace", value); break;
    case ANIMATION: options->animation = file_name(sim, "--animation", value); break;
    case CUSTOMER_TABLE:
        options->customer_table = whole_number(sim, "--print-customers", value, TABLES_MOST_ROWS);
        break;
    case EVENT_TABLE:
        options->event_table = whole_number(sim, "--print-events", value, TABLES_MOST_ROWS);
        break;
    case CUSTOMERS: options->customers = file_name(sim, "--customers", value); break;
    case PERIODS: options->looks.periods = true; break;
    case SMPL:
        options->smpl_stream = value ? (int)whole_number(sim, "--smpl", value, SMPL_STREAMS) : 1;
        options->smpl_stream_given = value;
        break;
    case PLOT: options->pictures.plot = file_name(sim, "--plot", value); break;
    case HTML: options->pictures.html = file_name(sim, "--html", value); break;
    case DIAGRAM: options->pictures.diagram = file_name(sim, "--diagram", value); break;
    case METRIC: options->metric = value; break;
    case SHARD: options->share = share_of(sim, options, value); break;
    case MERGE: options->merge = true; break;
    case MAX_PRESENT:
        options->max_present = whole_number(sim, "--max-present", value, INT64_C(1) << 53);
        break;
    case LANG:
        if (!language_parse(value, &sim->language))
            FAIL(sim, 0, "--lang pede pt|en, e não '%s'", "--lang takes pt|en, not '%s'", value);
        options->language_given = true;
        break;
    case 'h': options->help = true; break;
    case VERSION: options->version = true; break;
    default: break;
    }
}

static void refuse_option(AlgSim *sim, int option, const char *typed) {
    char letter[] = {'-', (char)optopt, '\0'};
    if (optopt > ' ' && optopt <= '~' && strncmp(typed, "--", 2) != 0) typed = letter;
    if (option == ':') FAIL(sim, 0, "falta o valor de %s", "%s needs a value", typed);
    if (optopt >= SWEEP)
        FAIL(sim, 0, "a opção '%s' não leva valor", "option '%s' takes no value", typed);
    FAIL(sim, 0, "opção desconhecida: '%s'", "unknown option '%s'", typed);
}

void options_read(AlgSim *sim, Options *options, int argc, char **argv) {
    options->max_present = ALGSIM_DEFAULT_MAX_PRESENT;
    int option;
    /* Complaints about the other options are in the language asked for, wherever that stands. */
    for (optind = 0; (option = getopt_long(argc, argv, short_options, long_options, NULL)) != -1;)
        if (option == LANG) language_parse(optarg, &sim->language);
    optind = 0;
    for (int at = 1; (option = getopt_long(argc, argv, short_options, long_options, NULL)) != -1;
         at = optind) {
        if (option == '?' || option == ':') refuse_option(sim, option, argv[at]);
        apply(sim, options, option, optarg);
    }
    while (optind < argc) apply(sim, options, OPERAND, argv[optind++]);
    if (!options->threads) options->threads = thread_pool_available_cores();
    if (options->measuring.per_replication && !options->format_given)
        options->looks.format = REPORT_CSV;
}

bool options_want_pictures(const Options *options) {
    return options->pictures.plot || options->pictures.html || options->pictures.diagram;
}

static void refuse_pair(AlgSim *sim, const char *first, bool given, const char *second) {
    if (given)
        FAIL(sim, 0, "%s e %s não podem ser usados juntos", "%s and %s cannot be used together",
             first, second);
}

static void refuse_replays(AlgSim *sim, const char *option, const Options *options) {
    refuse_pair(sim, option, options->animation, "--animation");
    refuse_pair(sim, option, options->customer_table, "--print-customers");
    refuse_pair(sim, option, options->event_table, "--print-events");
}

static void check_smpl(AlgSim *sim, const Options *options) {
    refuse_pair(sim, "--smpl", options->share.count, "--shard");
    refuse_pair(sim, "--smpl", options->merge, "--merge");
    refuse_pair(sim, "--smpl", options->looks.compare, "--compare");
    refuse_pair(sim, "--smpl", options->measuring.per_replication, "--per-replication");
    refuse_pair(sim, "--smpl", options->measuring.states, "--states");
    refuse_pair(sim, "--smpl", options->trace, "--trace");
    refuse_replays(sim, "--smpl", options);
    refuse_pair(sim, "--smpl", options->customers, "--customers");
    refuse_pair(sim, "--smpl", options->looks.periods, "--periods");
    refuse_pair(sim, "--smpl", options->metric, "--metric");
    refuse_pair(sim, "--smpl", options_want_pictures(options), "--plot, --html, --diagram");
}

static void check_shard(AlgSim *sim, const Options *options) {
    refuse_pair(sim, "--shard", options->merge, "--merge");
    refuse_replays(sim, "--shard", options);
    if (!options->output)
        FAIL(sim, 0, "--shard precisa de -o com o arquivo da fatia",
             "--shard needs -o with the file of the shard");
    if (options->trace || options->customers || options_want_pictures(options))
        FAIL(sim, 0,
             "uma fatia não gera --trace, --customers, --plot, --html nem --diagram; peça-os no "
             "--merge",
             "a shard makes no --trace, --customers, --plot, --html or --diagram; ask for them at "
             "--merge");
}

const char *options_csv_copy(void) {
    const char *path = getenv("ALGSIM_CSV_COPY");
    return path && *path ? path : NULL;
}

OutputPaths options_outputs(const Options *options) {
    return (OutputPaths){{options->output, options->trace, options->customers, options->animation,
                          options->pictures.plot, options->pictures.html, options->pictures.diagram,
                          options_csv_copy()}};
}

static void check_outputs(AlgSim *sim, const Options *options) {
    OutputPaths named = options_outputs(options);
    const char **outputs = named.paths;
    for (size_t i = 0; i < COUNT_OF(named.paths); i++) {
        if (!outputs[i]) continue;
        const char *extension = strrchr(outputs[i], '.');
        bool clashes = same_file(outputs[i], options->scenarios) ||
                       same_file(outputs[i], "/proc/self/exe") ||
                       (extension && strcmp(extension, ".alg") == 0);
        if (!options->output) clashes |= same_file(outputs[i], "/dev/stdout");
        for (size_t j = 0; j < i; j++) clashes |= same_file(outputs[i], outputs[j]);
        LIST_EACH (path, options->shard_paths) clashes |= same_file(outputs[i], *path);
        if (clashes)
            FAIL(sim, 0, "gravar em '%s' apagaria um programa, uma entrada ou outra saída",
                 "writing to '%s' would erase a program, an input or another output", outputs[i]);
    }
}

void options_refuse(AlgSim *sim, Options *options, char *cause) {
    if (!cause) return;
    const char *kept = arena_printf(&options->arena, "%s", cause);
    free(cause);
    context_fail(sim, 0, "%s", kept);
}

void options_check(AlgSim *sim, Options *options) {
    if (options->shard_paths.count && !options->merge)
        FAIL(sim, 0, "argumento inesperado: '%s'%s", "unexpected argument '%s'%s",
             options->shard_paths.items[0], options->smpl_stream ? " (--smpl=n)" : "");
    if (options->merge && !options->shard_paths.count)
        FAIL(sim, 0, "--merge pede os arquivos das fatias",
             "--merge takes the files of the shards");
    if (options->smpl_stream) check_smpl(sim, options);
    if (options->share.count) check_shard(sim, options);
    if (options->measuring.per_replication) {
        refuse_pair(sim, "--per-replication", options->looks.format == REPORT_TEXT,
                    "--format text");
        refuse_pair(sim, "--per-replication", options->looks.compare, "--compare");
    }
    check_outputs(sim, options);
    options_refuse(sim, options, pictures_check_names(&options->pictures, sim->language));
}
