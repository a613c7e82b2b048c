/* CSV and JSON: a report in, one record per value out. */
#ifndef REPORT_RECORDS_H
#define REPORT_RECORDS_H

#include "report/report.h"

/* Stands for the report's number in a draft. No quoted text can hold it. */
#define RECORDS_NUMBER_MARK '\0'

/* A document is its opening, each report's records, and its closing. `reports` counts the reports
 * written so far; a `number` of 0 writes the mark. */
void records_open(FILE *stream, const ReportOptions *options);
void records_begin_report(FILE *stream, const ReportOptions *options, uint64_t reports);
void records_write(FILE *stream, const ReportOptions *options, const Report *report,
                   uint64_t number);
void records_close(FILE *stream, const ReportOptions *options, uint64_t reports);

/* As CSV and the text report show a parameter, before any quoting. */
const char *records_value_text(Arena *arena, Language language, const ReportValue *value);

#endif
