#include "report/html.h"

#include "report/quoting.h"

#include <string.h>

/* clang-format off */
static const char style[] =
    "body { margin: 0 auto; padding: 1rem 1rem 3rem; max-width: 82rem; background: #fff;\n"
    "  color: #1f2933; font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }\n"
    "h1 { font-size: 1.6rem; border-bottom: 3px solid #0072b2; padding-bottom: .3rem; }\n"
    "h2 { font-size: 1.15rem; color: #005a8d; margin: 1.8rem 0 .5rem; }\n"
    "p { margin: .25rem 0; }\n"
    ".plain { margin: .8rem 0; }\n"
    ".definition, .note { display: flex; justify-content: flex-end; }\n"
    ".definition span { width: calc(100% - 7.5em); }\n"
    ".definition b { width: 7.5em; color: #52606d; font-weight: 600; }\n"
    ".note span { width: calc(100% - 1.2rem); }\n"
    ".note b { width: 1.2rem; color: #d55e00; }\n"
    ".table { overflow-x: auto; margin: .6rem 0; }\n"
    "table { border-collapse: collapse; width: 100%; font-size: .9rem; }\n"
    "th, td { padding: .22rem .5rem; text-align: right; border-bottom: 1px solid #e1e5ea; }\n"
    "td, thead th { white-space: nowrap; font-variant-numeric: tabular-nums; }\n"
    "th:first-child { text-align: left; min-width: 7rem; padding-left: 0; }\n"
    "tbody th { font-weight: 400; }\n"
    "thead th, .group > * { border-top: 2px solid #9aa5b1; }\n"
    "thead th { border-top: 0; border-bottom: 2px solid #9aa5b1; }\n"
    ".part > * { color: #52606d; }\n"
    ".part th:first-child { padding-left: 1.2rem; }\n"
    "pre { background: #f5f7fa; padding: .6rem; max-height: 30rem; overflow: auto; }\n"
    "figure { margin: 1.5rem 0 0; text-align: center; break-inside: avoid; }\n"
    "svg { max-width: 100%; height: auto; }\n"
    ".plot svg { width: 100%; max-width: 50rem; }\n"
    "@media (min-width: 70rem) {\n"
    "  main { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 3rem; }\n"
    "  main > * { min-width: 0; }\n"
    "}\n"
    "@media (max-width: 34rem) {\n"
    "  body { font-size: .9rem; }\n"
    "  .diagram { overflow-x: auto; }\n"
    "  .diagram svg { max-width: 44rem; }\n"
    "  table { font-size: .75rem; }\n"
    "  th, td { padding: .2rem .25rem; }\n"
    "  th:first-child { min-width: 5.5rem; }\n"
    "  td { white-space: normal; overflow-wrap: normal; }\n"
    "}\n";
/* clang-format on */

void html_begin(Page *page, const char *title) {
    fprintf(page->stream,
            "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n",
            TR(page->language, "pt-BR", "en"), quote_markup(&page->arena, title), style);
}

void html_figure(Page *page, const char *kind, const char *svg) {
    /* The XML declaration before the element has no place in HTML. */
    const char *element = strstr(svg, "<svg");
    if (element) fprintf(page->stream, "<figure class=\"%s\">\n%s</figure>\n", kind, element);
}

void html_text(Page *page, const char *text, size_t size) {
    fputs("<pre>\n", page->stream);
    for (const char *end = text + size; text < end;) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        if (!line_end) line_end = end;
        fprintf(page->stream, "%s\n",
                quote_markup(&page->arena, JOIN(page, "%.*s", (int)(line_end - text), text)));
        text = line_end + 1;
    }
    fputs("</pre>\n", page->stream);
}

void html_end(Page *page) { fputs("</body>\n</html>\n", page->stream); }
