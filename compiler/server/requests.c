#include "server/requests.h"

#include "semantics/check.h"
#include "server/assist.h"

/* The protocol's numbers. */
enum { LSP_ERROR = 1, LSP_WARNING = 2 };
enum { ITEM_FUNCTION = 3, ITEM_FIELD = 5, ITEM_VARIABLE = 6, ITEM_CLASS = 7, ITEM_PROPERTY = 10 };
enum { ITEM_VALUE = 12, ITEM_KEYWORD = 14, ITEM_CONSTANT = 21, ITEM_STRUCT = 22 };
enum { OUTLINE_CLASS = 5, OUTLINE_FIELD = 8, OUTLINE_FUNCTION = 12, OUTLINE_VARIABLE = 13 };
enum { OUTLINE_CONSTANT = 14, OUTLINE_OBJECT = 19, OUTLINE_STRUCT = 23 };

static const struct {
    int item, symbol;
} icons[] = {[SORT_VARIABLE] = {ITEM_VARIABLE, OUTLINE_VARIABLE},
             [SORT_LOCAL] = {ITEM_VARIABLE, OUTLINE_VARIABLE},
             [SORT_CONSTANT] = {ITEM_CONSTANT, OUTLINE_CONSTANT},
             [SORT_ATTRIBUTE] = {ITEM_FIELD, OUTLINE_FIELD},
             [SORT_SUBPROGRAM] = {ITEM_FUNCTION, OUTLINE_FUNCTION},
             [SORT_PROCESS] = {ITEM_FUNCTION, OUTLINE_FUNCTION},
             [SORT_CLASS] = {ITEM_CLASS, OUTLINE_CLASS},
             [SORT_CENTRE] = {ITEM_VALUE, OUTLINE_OBJECT},
             [SORT_RECORD] = {ITEM_STRUCT, OUTLINE_STRUCT},
             [SORT_ACTOR] = {ITEM_STRUCT, OUTLINE_STRUCT},
             [SORT_MONITOR] = {ITEM_VALUE, OUTLINE_OBJECT},
             [SORT_TEAM] = {ITEM_VALUE, OUTLINE_OBJECT},
             [SORT_OTHER] = {ITEM_VALUE, OUTLINE_OBJECT}};

static int item_icon(Meaning meaning) {
    const Word *word = meaning.word;
    if (!word) return icons[meaning.declaration->sort].item;
    if (word->token) return ITEM_KEYWORD;
    if (word->arguments) return ITEM_FUNCTION;
    return word->owners || word->kind == KIND_SETTING ? ITEM_PROPERTY : ITEM_CONSTANT;
}

static json_t *range_of(Request *request, Span span) {
    return position_range(&request->positions, span.start, span.end);
}

static json_t *location_of(Request *request, Span span) {
    return json_pack("{ssso}", "uri", request->unit.source.path, "range", range_of(request, span));
}

json_t *answer_diagnostics(Request *request) {
    Unit *unit = &request->unit;
    scan(unit);
    parse(unit);
    check(unit);
    json_t *all = json_array(), *notes = NULL;
    LIST_EACH (each, unit->diagnostics) {
        const Diagnostic *it = *each;
        if (it->severity == SEVERITY_NOTE) {
            json_array_append_new(notes,
                                  json_pack("{soss}", "location", location_of(request, it->span),
                                            "message", it->message));
            continue;
        }
        json_t *item =
            json_pack("{sosisssss[]}", "range", range_of(request, it->span), "severity",
                      it->severity == SEVERITY_WARNING && !unit->warnings_are_errors ? LSP_WARNING
                                                                                     : LSP_ERROR,
                      "source", "algsimc", "message", it->message, "relatedInformation");
        notes = json_object_get(item, "relatedInformation");
        json_array_append_new(all, item);
    }
    return all;
}

/* The code is one line that starts with a word, so nothing in it can end the fence. */
json_t *answer_hover(Request *request) {
    const Outline *outline = outline_read(&request->unit, request->offset);
    Description it;
    if (!describe_cursor(outline, &it)) return json_null();
    json_t *text = request->markdown ? json_sprintf("```algsim\n%s\n```\n%s", it.code, it.help)
                                     : json_sprintf("%s\n\n%s", it.code, it.help);
    return json_pack("{s{ssso}so}", "contents", "kind",
                     request->markdown ? "markdown" : "plaintext", "value", text, "range",
                     range_of(request, outline->cursor.word->span));
}

json_t *answer_completion(Request *request) {
    const Outline *outline = outline_read(&request->unit, request->offset);
    DescriptionList found = complete_at_cursor(outline, request->offset);
    json_t *items = json_array();
    json_t *typed = position_range(&request->positions, outline->cursor.at, request->offset);
    LIST_EACH (it, found)
        json_array_append_new(items, json_pack("{sssisssssos{sOss}}", "label", it->spelling, "kind",
                                               item_icon(it->meaning), "detail", it->code,
                                               "documentation", it->help, "sortText",
                                               json_sprintf("%07td", it - found.items), "textEdit",
                                               "range", typed, "newText", it->spelling));
    json_decref(typed);
    return items;
}

json_t *answer_definition(Request *request) {
    Description it;
    if (!describe_cursor(outline_read(&request->unit, request->offset), &it) || it.meaning.word)
        return json_null();
    return location_of(request, it.meaning.declaration->span);
}

static void add_symbols(Request *request, const Region *region, json_t *list) {
    Unit *unit = &request->unit;
    LIST_EACH (each, region->declarations) {
        const DeclaredName *it = *each;
        if (it->sort == SORT_LOCAL || !*it->name->text) continue;
        /* Several variables may share one type, and their ranges must not overlap. */
        bool is_listed = it->type || it->first->kind == T_LINES;
        Span whole = {(is_listed ? it->span : it->first->span).start, it->end, it->span.line};
        json_t *symbol =
            json_pack("{sssi}", "name", it->name->text, "kind", icons[it->sort].symbol);
        json_t *children = list;
        json_array_append_new(list, symbol);
        if (request->nested) {
            json_object_update_new(
                symbol,
                json_pack("{sssososo}", "detail",
                          source_text(&unit->source, &unit->arena, it->first->span), "range",
                          range_of(request, whole), "selectionRange", range_of(request, it->span),
                          "children", children = json_array()));
        } else {
            json_object_set_new(symbol, "location", location_of(request, whole));
        }
        if (it->body) add_symbols(request, it->body, children);
    }
}

json_t *answer_symbols(Request *request) {
    json_t *list = json_array();
    add_symbols(request, &outline_read(&request->unit, 0)->top, list);
    return list;
}
