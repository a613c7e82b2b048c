#include "program/help.h"

#include "config.h"
#include "program/plan.h"

static const char options_pt[] =
    "Cenários:\n"
    "  -D nome=valor          muda um parametro ou um defina\n"
    "  --sweep nome=valores   um cenário por valor: 1,2,4 ou de:até:passo\n"
    "  --scenarios f.csv      um cenário por linha do arquivo\n"
    "  --seed n|random        a semente\n"
    "  -r, --replications n   o número de replicações\n"
    "Resultados:\n"
    "  --format text|csv|json o formato; em csv e json, escreva vai à saída de erros\n"
    "  -o arquivo             grava o arquivo inteiro, ou nada\n"
    "  --compare              cada cenário menos o primeiro, com intervalo\n"
    "  --per-replication      os valores de cada replicação, em csv ou json\n"
    "  --states               o tempo passado com 0, 1, 2, ... clientes\n"
    "  --periods              os resultados por período também em csv e json\n"
    "  --trace arquivo        cada evento da primeira replicação, em CSV\n"
    "  --animation f.html     uma página que anima o começo da primeira replicação\n"
    "  --print-customers n    a tabela dos n primeiros clientes\n"
    "  --print-events n       os n primeiros eventos, com o estado e os futuros\n"
    "  --customers arquivo    cada visita da primeira replicação, em CSV\n"
    "  --plot f.svg|png|pdf   um gráfico (gnuplot)\n"
    "  --metric centro.nome   a métrica do gráfico e da tabela de uma varredura\n"
    "  --diagram f.dot|svg|png  o desenho da rede (Graphviz)\n"
    "  --html f.html          o relatório com as figuras, em um só arquivo\n"
    "  --smpl[=fluxo]         reproduz o SMPL, dígito a dígito; a semente é o fluxo\n"
    "Execução:\n"
    "  -j n                   threads; por padrão, todos os núcleos disponíveis\n"
    "  --shard i/n            grava em -o a fatia i de n das replicações\n"
    "  --merge arquivos...    junta as fatias\n"
    "  --engine auto|events   events obriga a usar a lista de eventos\n"
    "  --max-present n        o limite de clientes presentes (50000000)\n"
    "  --lang pt|en           a língua das mensagens\n"
    "  -h, --help, --version\n";

static const char options_en[] =
    "Scenarios:\n"
    "  -D name=value          change a parameter or a setting\n"
    "  --sweep name=values    a scenario per value: 1,2,4 or from:to:step\n"
    "  --scenarios f.csv      a scenario per row of the file\n"
    "  --seed n|random        the seed\n"
    "  -r, --replications n   the number of replications\n"
    "Results:\n"
    "  --format text|csv|json the format; under csv and json, escreva goes to stderr\n"
    "  -o file                write the file whole, or not at all\n"
    "  --compare              each scenario less the first, with an interval\n"
    "  --per-replication      each replication's own values, in csv or json\n"
    "  --states               the time spent with 0, 1, 2, ... customers\n"
    "  --periods              the results by period in csv and json too\n"
    "  --trace file           every event of the first replication, as CSV\n"
    "  --animation f.html     a page that plays the start of the first replication\n"
    "  --print-customers n    the table of the first n customers\n"
    "  --print-events n       the first n events, with the state and future events\n"
    "  --customers file       every visit of the first replication, as CSV\n"
    "  --plot f.svg|png|pdf   a plot (gnuplot)\n"
    "  --metric name.metric   the metric of a sweep's plot and table\n"
    "  --diagram f.dot|svg|png  a drawing of the network (Graphviz)\n"
    "  --html f.html          the report with its pictures, in one file\n"
    "  --smpl[=stream]        reproduce SMPL, digit for digit; the seed is the stream\n"
    "Running:\n"
    "  -j n                   threads; by default, all available cores\n"
    "  --shard i/n            write share i of n of the replications to -o\n"
    "  --merge files...       join the shares\n"
    "  --engine auto|events   events forces the future-event list\n"
    "  --max-present n        the limit on customers present (50000000)\n"
    "  --lang pt|en           the language of messages\n"
    "  -h, --help, --version\n";

static void print_settings(FILE *stream, const AlgSimProgram *program, Language language) {
    enum { WIDTH = 80 };
    size_t column = WIDTH;
    for (AlgSimSetting setting = 0; setting < ALGSIM_SETTING_COUNT; setting++) {
        if (!plan_may_set(program, setting)) continue;
        if (column + strlen(spelt(language, setting_words[setting])) + 2 > WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        column += (size_t)fprintf(stream, "  %s", spelt(language, setting_words[setting]));
    }
    fputc('\n', stream);
}

void help_print(FILE *stream, const AlgSimProgram *program, const char *command,
                Language language) {
    fprintf(stream,
            TR(language, "Uso: %s [opções]\nExecuta o algoritmo %s.\n\n%s\n",
               "Usage: %s [options]\nRuns the algorithm %s.\n\n%s\n"),
            command, program->name, TR(language, options_pt, options_en));
    if (program->parameter_count)
        fputs(TR(language, "Parâmetros deste programa, com os seus padrões:\n",
                 "This program's parameters, with their defaults:\n"),
              stream);
    for (int64_t i = 0; i < program->parameter_count; i++) {
        const AlgSimParameter *parameter = &program->parameters[i];
        fprintf(stream, "  %s = %s (%s)\n", parameter->name, parameter->default_text,
                spelt(language, input_type_word(parameter)));
    }
    fputs(TR(language, "Definições que -D e --sweep podem mudar:",
             "Settings that -D and --sweep may change:"),
          stream);
    print_settings(stream, program, language);
}

void help_print_version(FILE *stream, const AlgSimProgram *program) {
    fprintf(stream, "%s (%s)\n", program->name, PACKAGE_STRING);
}

void help_list_parameters(FILE *stream, const AlgSimProgram *program) {
    Language language = language_of_program(program->flags & ALGSIM_IN_ENGLISH);
    for (int64_t i = 0; i < program->parameter_count; i++) {
        const AlgSimParameter *parameter = &program->parameters[i];
        fprintf(stream, "%s\t%s\t", parameter->name, spelt(language, input_type_word(parameter)));
        for (const char *c = parameter->default_text; *c; c++)
            fputc(strchr("\t\r\n", *c) ? ' ' : *c, stream);
        fputc('\n', stream);
    }
}
