#include "base/memory_file.h"
#include "fixture.h"
#include "report/trace.h"

#include <stdlib.h>

#define HEADER "tempo,evento,centro,classe,cliente,servidor,presentes\n"

START_TEST(rows_have_labels_and_decimal_times) {
    Fixture *fixture = fixture_new((Shape){"caixa", {"geral"}, 0, false});
    fixture->model.event_labels[TRACE_START] = "=vai, agora";
    const TraceEvent events[] = {
        {0, TRACE_ARRIVAL, 0, 0, 1, 0, 1, NULL, 0, false, 0},
        {0.1 + 0.2, TRACE_START, 0, 0, 1234567890123, 12, 10, NULL, 0, false, 0},
        {123456789.125, TRACE_FAILURE, 0, NO_CLASS, 0, 2, 0, NULL, 0, false, 0}};
    MemoryFile trace;
    TraceWriter *writer = trace_writer_new(memory_file_open(&trace), LANGUAGE_PT);
    for (size_t i = 0; i < COUNT_OF(events); i++) trace_write(writer, &fixture->model, &events[i]);
    fixture_free(fixture);
    trace_writer_finish(writer);
    memory_file_close(&trace);
    ck_assert_str_eq(trace.bytes, HEADER "0,chegada,caixa,geral,1,,1\n"
                                         "0.3,\"'=vai, agora\",caixa,geral,1234567890123,12,10\n"
                                         "123456789.125,falha,caixa,,,2,0\n");
    free(trace.bytes);
}
END_TEST

START_TEST(long_names_cross_the_buffer) {
    char *name = memory_printf("c%0*d", _i ? 100000 : 31, 0);
    Fixture *fixture = fixture_new((Shape){name, {"f"}, 0, false});
    MemoryFile trace, expected;
    TraceWriter *writer = trace_writer_new(memory_file_open(&trace), LANGUAGE_PT);
    fputs(HEADER, memory_file_open(&expected));
    for (int i = 1; i <= (_i ? 5 : 5000); i++) {
        trace_write(writer, &fixture->model,
                    &(TraceEvent){i / 8.0, TRACE_END, 0, 0, i, 1, i - 1, NULL, 0, false, 0});
        fprintf(expected.stream, "%.15g,saida,%s,f,%d,1,%d\n", i / 8.0, name, i, i - 1);
    }
    trace_writer_finish(writer);
    ck_assert(strcmp(memory_file_close(&trace), memory_file_close(&expected)) == 0);
    free(trace.bytes);
    free(expected.bytes);
    fixture_free(fixture);
    free(name);
}
END_TEST

TCase *trace_tests(void) {
    TCase *tests = tcase_create("trace");
    tcase_add_test(tests, rows_have_labels_and_decimal_times);
    tcase_add_loop_test(tests, long_names_cross_the_buffer, 0, 2);
    return tests;
}
