#include "report/notes.h"

#include "report/findings.h"
#include "report/metrics.h"
#include "report/wording.h"
#include "stats/steadiness.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { USUAL_REPLICATIONS = 30 };
static const double NOTABLE_LATE_SHARE = 0.05;

static double of_network(const Results *results, AlgSimMetric metric) {
    return results->rows[results->model->network_row].metric[metric].value;
}

/* Two digits and a margin, since the next run's own figures will move the need a little. */
static double rounded_up(double need) {
    double unit = fmax(pow(10, floor(log10(1.25 * need)) - 1), need >= 1 ? 1 : 0);
    return ceil(1.25 * need / unit) * unit;
}

static const char *word_empty_window(Page *page, const Results *results) {
    if (results->is_difference || !(results->warmup > 0) ||
        of_network(results, ALGSIM_METRIC_DURATION) != 0)
        return NULL;
    return SAY(page, "nada foi medido, pois %s em %s, durante o aquecimento; diminua aquecimento",
               "nothing was measured, since %s at %s, during the warm-up; lower aquecimento",
               results->closed_by_program
                   ? SAY(page, "encerre() foi chamado", "encerre() was called")
                   : SAY(page, "a atividade acabou", "the activity ended"),
               word_time(page, results, results->clock));
}

void notes_each_warning(Page *page, const Results *results,
                        void (*take)(Page *page, const char *clause, const void *context),
                        const void *context) {
    LIST_EACH (declared, results->model->declarations) {
        const char *overload = findings_overload(page, results, declared);
        if (overload) take(page, overload, context);
    }
    if (results->overloaded_queue)
        take(page,
             SAY(page,
                 "o %s '%s' está sobrecarregado: a sua fila cresce ao longo da janela, e as médias "
                 "dependem da duração da simulação",
                 "%s '%s' is overloaded: its queue grows through the window, and the averages "
                 "depend on the length of the run",
                 results->model->declarations.items[results->overloaded_queue->declaration].kind ==
                         DECLARED_CHANNEL
                     ? SAY(page, "canal", "channel")
                     : SAY(page, "semáforo", "semaphore"),
                 results->overloaded_queue->name),
             context);
    else if (results->tasks_pile_up)
        take(page,
             SAY(page,
                 "o modelo está sobrecarregado: as tarefas à espera de uma condição se acumulam, e "
                 "as médias dependem da duração da simulação",
                 "the model is overloaded: the tasks that wait for a condition pile up, and the "
                 "averages depend on the length of the run"),
             context);
    else if (results->network_is_overloaded)
        take(page,
             SAY(page,
                 "a rede está sobrecarregada: entram mais clientes do que saem, e as médias "
                 "dependem da duração da simulação",
                 "the network is overloaded: more customers enter than leave, and the averages "
                 "depend on the length of the run"),
             context);
    if (results->never_settles)
        take(page,
             SAY(page,
                 "o aquecimento automático não achou um regime estacionário: o modelo está "
                 "sobrecarregado, ou muda com o tempo. As médias dependem da duração da "
                 "simulação, e ficam sem intervalo; para medir um período dado, fixe o aquecimento",
                 "the automatic warm-up found no steady state: the model is overloaded, or changes "
                 "with time. The averages depend on the length of the run, and get no interval; to "
                 "measure a given period, set aquecimento to a number"),
             context);
    const char *empty = word_empty_window(page, results);
    if (empty) take(page, empty, context);
}

static void write_warning(Page *page, const char *clause, const void *unused) {
    (void)unused;
    page_note(page, "!", JOIN(page, "%c%s.", toupper(*clause), clause + 1));
}

static const char *on_undecided_measure(Page *page, const Results *results) {
    for (size_t i = 0; i < results->model->measures.count && !results->is_difference; i++) {
        const Measure *measure = &results->model->measures.items[i];
        if (measure->kind == MEASURE_OBSERVED &&
            isnan(results->measures[i].metric[ALGSIM_METRIC_OBSERVATIONS].value))
            return SAY(page,
                       "A medida %s não tem valor, pois clientes ou tarefas da janela não chegaram "
                       "ao fim, e sem eles faltariam os mais lentos.",
                       "The measure %s has no value, since some of the window's customers or tasks "
                       "did not reach their end, and without them the slowest would be missing.",
                       measure->name);
    }
    return NULL;
}

/* Where they were left short of a batch or a set, what they wait for; else NULL. */
static const char *word_shortage(Page *page, const Results *results) {
    for (size_t i = 0; i < results->model->centres.count; i++) {
        const Centre *centre = &results->model->centres.items[i];
        if (!(findings_metric(results, i, ALGSIM_METRIC_UNFINISHED).value > 0)) continue;
        if (centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY))
            return SAY(
                page,
                "Em '%s' sobraram peças sem as outras do seu conjunto; mande-as na proporção "
                "de monta, ou dê paciencia ao centro.",
                "At '%s', parts were left without the rest of their set; send them in the "
                "proportion of monta, or give the centre a paciencia.",
                centre->name);
        double minimum = value_number(centre->property[ALGSIM_PROPERTY_BATCH_MINIMUM], 1);
        if (findings_metric(results, i, ALGSIM_METRIC_UNFINISHED).value < minimum && minimum > 1 &&
            value_number(centre->property[ALGSIM_PROPERTY_BATCH_WAIT], INFINITY) == INFINITY)
            return SAY(page,
                       "Em '%s' sobraram menos do que o lote_minimo; com espera_do_lote, eles "
                       "seriam atendidos.",
                       "At '%s', fewer than its lote_minimo were left; with an espera_do_lote they "
                       "would be served.",
                       centre->name);
    }
    return NULL;
}

static const char *on_unfinished(Page *page, const Results *results) {
    double unfinished = findings_unfinished(results);
    if (!(unfinished > 0)) return NULL;
    const char *shortage = word_shortage(page, results);
    return SAY(page,
               "Clientes incompletos: %s. Ainda não tinham saído quando o acompanhamento parou, e "
               "por isso as médias que eles mudariam ficam sem valor. %s",
               "Unfinished customers (incompletos): %s. They had not left when following stopped, "
               "so the averages that they would change have no value. %s",
               word_given(page, unfinished),
               shortage ? shortage
               : findings_has_overload(results)
                   ? SAY(page, "Só uma carga menor resolve isso.", "Only a lower load cures that.")
                   : SAY(page,
                         "Se eles só demoram, aumente tempo_de_simulacao, e o acompanhamento "
                         "cresce junto; se não, esperam por algo que não vem.",
                         "If they are only slow, raise tempo_de_simulacao, and following grows "
                         "with it; if not, they wait for something that never comes."));
}

static const char *word_events(Page *page, EventCause cause) {
    switch (cause.kind) {
    case EVENTS_FAILURES:
        return SAY(page, "as falhas de '%s'", "the failures of '%s'", cause.place);
    case EVENTS_BATCHES:
        return SAY(page, "os lotes grandes de '%s'", "the large batches of '%s'", cause.place);
    case EVENTS_GAPS:
        return SAY(page, "os intervalos longos de '%s'", "the long gaps of '%s'", cause.place);
    case EVENTS_OF_CODE:
        return SAY(page, "os casos raros sorteados na linha %d", "the rare cases drawn in line %d",
                   cause.line);
    default: break;
    }
    if (cause.class_name)
        return SAY(page, "os serviços longos da classe '%s' em '%s'",
                   "the long services of class '%s' at '%s'", cause.class_name, cause.place);
    return SAY(page, "os serviços longos em '%s'", "the long services at '%s'", cause.place);
}

/* The setting that makes the window this many times longer; NULL where the model ends it. */
static const char *word_longer_window(Page *page, const Results *results, double factor) {
    if (results->closed_by_program || results->model_varies || !steadiness_arrivals_go_on(results))
        return NULL;
    if (isfinite(results->horizon) == isfinite(results->customers)) return NULL;
    if (isfinite(results->customers))
        return JOIN(page, spelt(page->language, "total_de_clientes %s"),
                    word_given(page, rounded_up(factor * results->customers)));
    double window = results->horizon - results->warmup;
    return JOIN(page, spelt(page->language, "tempo_de_simulacao %s"),
                word_given(page, rounded_up(results->warmup + factor * window)));
}

static const char *word_remedy(Page *page, const Results *results) {
    double factor = results->shortfall.factor;
    double replications = factor > 1 ? rounded_up(factor * (double)results->replications) : 0;
    const char *more = word_given(page, fmax(replications, USUAL_REPLICATIONS));
    factor = fmax(factor, results->factor_for_batches);
    const char *longer = results->replications == 1 && factor > 1 && !findings_has_overload(results)
                             ? word_longer_window(page, results, factor)
                             : NULL;
    return longer ? SAY(page, "Use -r %s, ou %s.", "Use -r %s, or %s.", more, longer)
                  : JOIN(page, "Use -r %s.", more);
}

static const char *on_rare_events(Page *page, const Results *results) {
    Shortfall shortfall = results->shortfall;
    if (!(shortfall.factor > 1) || results->never_settles) return NULL;
    return SAY(page,
               "Faltam intervalos de confiança, pois %s pesam muito no resultado, e a simulação "
               "não dura o bastante para ver muitos casos. %s",
               "Confidence intervals are missing, since %s weigh heavily on the result, and the "
               "simulation is too short to see many of them. %s",
               word_events(page, shortfall.cause),
               isfinite(shortfall.factor)
                   ? word_remedy(page, results)
                   : SAY(page,
                         "Com uma cauda tão pesada, nenhuma duração basta para essas médias; "
                         "prefira os percentis.",
                         "With a tail so heavy, no length is enough for those means; prefer the "
                         "percentiles."));
}

const char *notes_on_exact(Page *page) {
    return SAY(page, "Valor exato em regime estacionário, pela teoria das filas.",
               "Exact value in the steady state, from queueing theory.");
}

const char *notes_on_difference(Page *page) {
    return SAY(page, "Depois do primeiro cenário, cada valor é a diferença pareada para ele.",
               "After the first scenario, each value is its paired difference from that one.");
}

const char *notes_on_missing_margin(Page *page) {
    return SAY(page,
               "Onde falta a margem, a execução foi curta ou correlacionada demais. O "
               "relatório desse cenário sozinho diz quantas replicações (-r) bastam.",
               "Where the margin is missing, the run was too short or too correlated. The "
               "report of that scenario alone says how many replications (-r) would do.");
}

static const char *on_exact(Page *page, const Results *results) {
    if (!findings_has_exact(results)) return NULL;
    if (!results->far_from_steady_state) return notes_on_exact(page);
    return SAY(page,
               "%s Esta simulação é curta demais para chegar perto dele: aumente "
               "tempo_de_simulacao e use um aquecimento.",
               "%s This run is too short to come near it: raise tempo_de_simulacao and use a "
               "warm-up (aquecimento).",
               notes_on_exact(page));
}

static const char *on_intervals(Page *page, const Results *results) {
    const char *confidence = word_percent(page, results->confidence);
    if (results->never_settles) return NULL;
    /* The note on rare events has the remedy, unless there is none for them. */
    bool has_remedy = results->shortfall.factor > 1 && isfinite(results->shortfall.factor);
    const char *remedy = has_remedy ? ""
                         : results->shortfall.factor > 1
                             ? JOIN(page, " Use -r %d.", USUAL_REPLICATIONS)
                             : JOIN(page, " %s", word_remedy(page, results));
    switch (results->intervals) {
    case INTERVALS_OVER_REPLICATIONS:
        return SAY(page,
                   "Intervalos de confiança (IC) de %s, sobre %" PRIu64
                   " replicações independentes. As contagens são médias por replicação.",
                   "%s confidence intervals, over %" PRIu64
                   " independent replications. Counts are means per replication.",
                   confidence, results->replications);
    case INTERVALS_OVER_BATCHES:
        return SAY(page, "Intervalos de confiança (IC) de %s, por lotes de uma só execução.",
                   "%s confidence intervals, over batches of a single run.", confidence);
    case INTERVALS_SOME_WITHHELD:
        return SAY(page,
                   "Onde falta o intervalo de confiança (IC de %s, por lotes), esta única execução "
                   "foi curta ou correlacionada demais.%s",
                   "Where the confidence interval (%s, over batches) is missing, this single run "
                   "was too short or too correlated.%s",
                   confidence, remedy);
    case INTERVALS_WITHHELD: break;
    }
    return SAY(page,
               "Sem intervalos de confiança: esta única execução é curta ou correlacionada demais "
               "para um intervalo honesto.%s",
               "No confidence intervals: this single run is too short or too correlated for an "
               "honest one.%s",
               remedy);
}

static const char *on_precision(Page *page, const Results *results) {
    const char *precision = word_percent(page, results->precision);
    if (results->precision_reached)
        return SAY(page, "A precisão pedida, de %s, foi atingida com %" PRIu64 " replicações.",
                   "The precision asked for, %s, was reached with %" PRIu64 " replications.",
                   precision, results->replications);
    if (!isfinite(results->precision_factor))
        return SAY(page,
                   "A precisão pedida, de %s, não foi atingida, e mais replicações não ajudariam: "
                   "uma das médias não tem valor ou intervalo, ou é 0.",
                   "The precision asked for, %s, was not reached, and more replications would not "
                   "help: one of the means has no value or no interval, or is 0.",
                   precision);
    /* Few replications give a rough half-width, and this is only a limit, so it errs high. */
    double need = 2 * results->precision_factor * (double)results->replications;
    return SAY(page,
               "A precisão pedida, de %s, não foi atingida no limite de %" PRIu64
               " replicações; aumente-o com -r %s.",
               "The precision asked for, %s, was not reached within the limit of %" PRIu64
               " replications; raise it with -r %s.",
               precision, results->replications, word_given(page, rounded_up(need)));
}

static const char *on_moved_window(Page *page, const Results *results) {
    if (!results->window_is_moved) return NULL;
    return SAY(page,
               "Para medir só o regime estacionário, a janela foi adiada: os %s pedidos vêm "
               "depois do aquecimento automático.",
               "To measure only the steady state, the window was moved: the %s asked for come "
               "after the automatic warm-up.",
               word_time(page, results, results->horizon - results->warmup));
}

static const char *on_early_end(Page *page, const Results *results) {
    double duration = of_network(results, ALGSIM_METRIC_DURATION);
    double entered = of_network(results, ALGSIM_METRIC_CUSTOMERS);
    if (results->is_difference || !(duration > 0)) return NULL;
    if (isfinite(results->customers) && entered < results->customers)
        return SAY(page, "O total_de_clientes, de %s, não foi atingido: entraram %s.",
                   "The total_de_clientes of %s was not reached: %s entered.",
                   word_given(page, results->customers), word_given(page, entered));
    if (!results->closed_by_program || !isfinite(results->horizon)) return NULL;
    return SAY(page, "encerre() fechou a janela antes do fim: ela durou %s.",
               "encerre() closed the window before its end: it lasted %s.",
               word_time(page, results, duration));
}

static void write_note(Page *page, const char *bullet, const char *text) {
    if (text) page_note(page, bullet, text);
}

static void write_dry_sources(Page *page, const Results *results) {
    LIST_EACH (source, results->model->sources)
        if (findings_ran_dry(results, source))
            page_note(page, "!",
                      SAY(page,
                          "A fonte '%s' se esgotou antes do fim da janela, e as médias no tempo "
                          "incluem o período sem as suas chegadas.",
                          "Source '%s' ran dry before the window ended, so averages over time "
                          "include the period without its arrivals.",
                          source->name));
}

static const char *on_late_arrivals(Page *page, const Results *results) {
    size_t count = 0, worst = 0;
    for (size_t i = 0; i < results->model->centres.count; i++) {
        count += results->centres[i].late_share > NOTABLE_LATE_SHARE;
        if (results->centres[i].late_share > results->centres[worst].late_share) worst = i;
    }
    if (!count) return NULL;
    return SAY(page,
               "Cerca de %.0f%% dos clientes da janela só chegam a '%s' depois dela%s. Os números "
               "de um centro cobrem quem chegou a ele na janela; os da rede cobrem todos.",
               "About %.0f%% of the window's customers reach '%s' only after it%s. A centre's "
               "figures cover those who reached it in the window; the network's cover all.",
               100 * results->centres[worst].late_share, results->model->centres.items[worst].name,
               count == 1 ? ""
                          : SAY(page, " (passam de 5%% em %zu centros)",
                                " (they are over 5%% at %zu centres)", count));
}

void notes_write(Page *page, const Results *results) {
    page_heading(page, SAY(page, "Notas", "Notes"));
    notes_each_warning(page, results, write_warning, NULL);
    write_note(page, "!", on_unfinished(page, results));
    write_note(page, "!", on_undecided_measure(page, results));
    write_note(page, "!", on_rare_events(page, results));
    write_dry_sources(page, results);
    write_note(page, "!", on_early_end(page, results));
    write_note(page, "!", on_late_arrivals(page, results));
    write_note(page, "*", on_exact(page, results));
    if (results->is_difference) page_note(page, "-", notes_on_difference(page));
    write_note(page, "-", on_moved_window(page, results));
    write_note(page, "-", on_intervals(page, results));
    if (results->event_is_unseen)
        page_note(page, "-",
                  TR(page->language,
                     "Um 0 ou 1 sem intervalo foi igual em todas as replicações; o que elas não "
                     "viram pode ser apenas raro.",
                     "A 0 or 1 without an interval was the same in every replication; what they "
                     "did not see may be merely rare."));
    if (!isnan(results->precision))
        page_note(page, results->precision_reached ? "-" : "!", on_precision(page, results));
    if (results->model_varies)
        page_note(page, "-",
                  SAY(page, "O modelo varia entre as replicações; a descrição é a da primeira.",
                      "The model varies between replications; the first one's is described."));
}
