#include "options.h"

#include "base/memory.h"
#include "data/cell.h"
#include "data/times.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1,
    BEST = 256,
    FORMAT,
    PLOT,
    MINUS,
    GAPS,
    PERIOD,
    CYCLE,
    START_HOUR,
    UNIT,
    LANG,
    VERSION
};
enum { MOST_PERIODS = 100000 };

/* The leading - keeps the arguments in order, and the : tells a missing value from a bad option. */
static const char short_options[] = "-:h";
static const struct option long_options[] = {{"best", no_argument, NULL, BEST},
                                             {"format", required_argument, NULL, FORMAT},
                                             {"plot", required_argument, NULL, PLOT},
                                             {"minus", required_argument, NULL, MINUS},
                                             {"gaps", no_argument, NULL, GAPS},
                                             {"period", required_argument, NULL, PERIOD},
                                             {"cycle", required_argument, NULL, CYCLE},
                                             {"start-hour", required_argument, NULL, START_HOUR},
                                             {"unit", required_argument, NULL, UNIT},
                                             {"lang", required_argument, NULL, LANG},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, VERSION},
                                             {0}};

void fit_options_help(Language language) {
    fputs(TR(language,
             "Uso: algsim-fit [opções] arquivo [coluna]\n"
             "Ajusta as distribuições de algSim a uma coluna, dada pelo título ou pelo número.\n"
             "In English: --help --lang en\n\n"
             "  --best             escreve só a expressão recomendada\n"
             "  --format text|csv  csv dá a tabela com todos os dígitos\n"
             "  --plot arquivo     histograma e gráfico Q-Q, ou taxas (.svg, .png ou .pdf)\n"
             "  --minus coluna     ajusta a diferença, como em: fim --minus inicio\n"
             "  --gaps             a coluna tem instantes; ajusta os intervalos entre eles\n"
             "  --period t         a coluna tem instantes; dá a taxa de cada período\n"
             "  --cycle t          tempo em que os períodos se repetem (padrão: um dia)\n"
             "  --start-hour h     hora do primeiro período (padrão: a da abertura)\n"
             "  --unit u           a unidade do modelo (padrão: min)\n"
             "  --lang pt|en       idioma das mensagens (também ALGSIM_LANG)\n"
             "  --help             mostra esta ajuda\n"
             "  --version          mostra a versão\n",
             "Usage: algsim-fit [options] file [column]\n"
             "Fits algSim's distributions to a column, given by its heading or its number.\n\n"
             "  --best             print only the recommended expression\n"
             "  --format text|csv  csv gives the table with all its digits\n"
             "  --plot file        histogram and Q-Q plot, or rates (.svg, .png or .pdf)\n"
             "  --minus column     fit the difference, as in: end --minus start\n"
             "  --gaps             the column has instants; fit the gaps between them\n"
             "  --period t         the column has instants; give the rate in each period\n"
             "  --cycle t          time in which the periods repeat (default: a day)\n"
             "  --start-hour h     hour of the first period (default: that of opening)\n"
             "  --unit u           the model's unit (default: min)\n"
             "  --lang pt|en       language of the messages (also ALGSIM_LANG)\n"
             "  --help             show this help\n"
             "  --version          show the version\n"),
          stdout);
}

int fit_column_number(const char *column) {
    size_t digits = strspn(column, "0123456789");
    return digits <= 3 && !column[digits] ? (int)strtol(column, NULL, 10) : 0;
}

static double read_number(AlgSim *sim, const char *option, double lowest, double highest,
                          const char *example) {
    char *end;
    double number = strtod(optarg, &end);
    if (end == optarg || *end || !(number >= lowest && number < highest))
        FAIL(sim, 0, "%s pede um número como %s, e não '%s'",
             "%s takes a number such as %s, not '%s'", option, example, cell_excerpt(optarg).text);
    return number;
}

static const char *plot_format(AlgSim *sim, const char *path) {
    static const char *const formats[] = {"svg", "png", "pdf"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(formats); i++)
        if (!strcasecmp(dot + 1, formats[i])) return formats[i];
    FAIL(sim, 0, "--plot pede um arquivo .svg, .png ou .pdf",
         "--plot takes a .svg, .png or .pdf file");
}

static void take_operand(AlgSim *sim, FitOptions *options, const char *operand) {
    if (options->column)
        FAIL(sim, 0, "'%s' sobra; ponha entre aspas um título que tem espaços",
             "'%s' is one argument too many; quote a heading that has spaces",
             cell_excerpt(operand).text);
    *(options->file ? &options->column : &options->file) = operand;
}

static void take_option(AlgSim *sim, FitOptions *options, int option, const char *word) {
    switch (option) {
    case OPERAND: take_operand(sim, options, optarg); break;
    case BEST: options->best = true; break;
    case GAPS: options->gaps = true; break;
    case MINUS: options->minus = optarg; break;
    case UNIT: options->unit = optarg; break;
    case PERIOD: options->period = read_number(sim, "--period", 1e-12, 1e18, "60"); break;
    case CYCLE: options->cycle = read_number(sim, "--cycle", 1e-12, 1e18, "1440"); break;
    case START_HOUR: options->start_hour = read_number(sim, "--start-hour", 0, 24, "7.5"); break;
    case PLOT:
        options->plot = optarg;
        options->plot_format = plot_format(sim, optarg);
        break;
    case FORMAT:
        options->csv = !strcmp(optarg, "csv");
        if (!options->csv && strcmp(optarg, "text") != 0)
            FAIL(sim, 0, "--format pede text ou csv", "--format takes text or csv");
        break;
    case LANG:
        if (!language_parse(optarg, &sim->language))
            FAIL(sim, 0, "--lang pede pt ou en", "--lang takes pt or en");
        break;
    case 'h': options->help = true; break;
    case VERSION: options->version = true; break;
    case ':': FAIL(sim, 0, "falta o valor de %s", "%s needs a value", cell_excerpt(word).text);
    default:
        FAIL(sim, 0, "a opção '%s' não existe; veja --help", "there is no option '%s'; see --help",
             cell_excerpt(word).text);
    }
}

static void refuse_pair(AlgSim *sim, bool given, const char *first, const char *second) {
    if (given) FAIL(sim, 0, "%s não combina com %s", "%s does not go with %s", first, second);
}

static void check_periods(AlgSim *sim, const FitOptions *options) {
    if (isnan(options->period)) {
        if (!isnan(options->cycle) || !isnan(options->start_hour))
            FAIL(sim, 0, "--cycle e --start-hour só valem com --period",
                 "--cycle and --start-hour need --period");
        return;
    }
    refuse_pair(sim, options->gaps, "--period", "--gaps");
    refuse_pair(sim, options->minus, "--period", "--minus");
    double cycle = isnan(options->cycle) ? DAY / time_unit(options->unit) : options->cycle;
    double periods = cycle / options->period;
    if (!(periods > 0.5 && periods <= MOST_PERIODS && fabs(periods - round(periods)) < 1e-6))
        FAIL(
            sim, 0,
            "o ciclo (%g) deve ter um número inteiro de períodos, até %d; mude --period ou --cycle",
            "the cycle (%g) must have a whole number of periods, up to %d; change --period or "
            "--cycle",
            cycle, MOST_PERIODS);
}

void fit_options_read(AlgSim *sim, int argc, char **argv, FitOptions *options) {
    *options = (FitOptions){.unit = "min", .period = NAN, .cycle = NAN, .start_hour = NAN};
    /* The language comes first, so that it holds for a message about an earlier argument. */
    for (int option; (option = getopt_long(argc, argv, short_options, long_options, NULL)) != -1;)
        if (option == LANG) take_option(sim, options, option, NULL);
    /* In English, the expressions are for an English program. */
    if (in_english(sim->language)) sim->language = (Language)(LANGUAGE_EN | ENGLISH_WORDS);
    optind = 0;
    for (int option, at = 1;
         (option = getopt_long(argc, argv, short_options, long_options, NULL)) != -1; at = optind)
        if (option != LANG) take_option(sim, options, option, argv[at]);
    while (optind < argc) take_operand(sim, options, argv[optind++]);
    if (options->help || options->version) return;
    if (!options->file)
        FAIL(sim, 0, "falta o arquivo de dados; veja --help",
             "the data file is missing; see --help");
    refuse_pair(sim, options->gaps && options->minus, "--gaps", "--minus");
    refuse_pair(sim, options->best && options->csv, "--best", "--format csv");
    check_periods(sim, options);
}
