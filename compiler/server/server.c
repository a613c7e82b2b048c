/* The protocol's framing and life cycle, and the open documents. Each answer is worked out afresh
 * from a document's whole text. */
#include "server/server.h"

#include "server/requests.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* JSON may spell a byte of the source with six. */
enum { LONGEST_HEADER = 1024, LONGEST_MESSAGE = 8 * MAX_SOURCE_BYTES, SYNC_WHOLE_TEXT = 1 };

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    NOT_INITIALISED = -32002
};

typedef struct LanguageServer {
    Language language;
    bool language_is_given;
    const char *version;
    bool warnings_are_errors;
    json_t *documents; /* their texts, by URI */
    bool initialised, shut_down, markdown, nested;
} LanguageServer;

typedef json_t *Answer(Request *request);

static const struct {
    const char *method, *capability;
    Answer *answer;
    bool needs_position;
} questions[] = {{"textDocument/hover", "hoverProvider", answer_hover, true},
                 {"textDocument/completion", NULL, answer_completion, true},
                 {"textDocument/definition", "definitionProvider", answer_definition, true},
                 {"textDocument/documentSymbol", "documentSymbolProvider", answer_symbols, false}};

/* The body of the next message, to be freed. NULL at the end of the input, or where its framing is
 * broken, since nothing then tells where the next one starts. */
static char *receive(const LanguageServer *server, size_t *size) {
    static const char field[] = "Content-Length:";
    char line[LONGEST_HEADER];
    *size = 0;
    while (fgets(line, sizeof line, stdin) && line[strspn(line, "\r\n")])
        if (strncasecmp(line, field, strlen(field)) == 0)
            *size = strtoul(line + strlen(field), NULL, 10);
    if (feof(stdin) || ferror(stdin)) return NULL;
    if (!*size || *size > LONGEST_MESSAGE) {
        fprintf(stderr,
                TR(server->language,
                   "algsimc: erro: --lsp espera mensagens de um editor, com Content-Length de até "
                   "%d MiB\n",
                   "algsimc: error: --lsp expects an editor's messages, with a Content-Length of "
                   "up to %d MiB\n"),
                LONGEST_MESSAGE >> 20);
        return NULL;
    }
    char *body = memory_resize(NULL, *size, 1);
    if (fread(body, *size, 1, stdin)) return body;
    free(body);
    return NULL;
}

/* Takes the message. */
static void send_message(json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (!body) memory_exhausted();
    printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(stdout);
    free(body);
    json_decref(message);
}

static void reply(json_t *id, json_t *result) {
    send_message(json_pack("{sOso?}", "id", id, "result", result));
}

#define REFUSE(server, id, code, portuguese, english)                                              \
    send_message(json_pack("{sO?s{siss}}", "id", id, "error", "code", code, "message",             \
                           TR((server)->language, portuguese, english)))

static const char *uri_of(json_t *params) {
    return json_string_value(json_object_get(json_object_get(params, "textDocument"), "uri"));
}

/* NULL if the document is not open. */
static json_t *ask(const LanguageServer *server, Answer *answer, const char *uri, json_int_t line,
                   json_int_t column) {
    const json_t *document = json_object_get(server->documents, uri);
    if (!document) return NULL;
    Request request = {.unit = {server->language, server->language_is_given,
                                .warnings_are_errors = server->warnings_are_errors},
                       .markdown = server->markdown,
                       .nested = server->nested};
    size_t size = json_string_length(document);
    unit_set_text(&request.unit, uri, json_string_value(document), size);
    request.positions =
        (Positions){&request.unit.source, .had_byte_order_mark = request.unit.source.size < size};
    request.offset = position_offset(&request.positions, line, column);
    json_t *result = answer(&request);
    unit_free(&request.unit);
    return result;
}

static void notify(LanguageServer *server, const char *method, json_t *params) {
    const char *uri = uri_of(params);
    json_t *changes = json_object_get(params, "contentChanges"), *holder = NULL;
    if (strcmp(method, "textDocument/didOpen") == 0)
        holder = json_object_get(params, "textDocument");
    if (strcmp(method, "textDocument/didChange") == 0)
        holder = json_array_get(changes, json_array_size(changes) - 1);
    json_t *text = json_object_get(holder, "text");

    if (uri && json_is_string(text))
        json_object_set(server->documents, uri, text);
    else if (uri && strcmp(method, "textDocument/didClose") == 0)
        json_object_del(server->documents, uri);
    else
        return;
    json_t *diagnostics = ask(server, answer_diagnostics, uri, 0, 0);
    send_message(json_pack("{sss{ssso}}", "method", "textDocument/publishDiagnostics", "params",
                           "uri", uri, "diagnostics", diagnostics ? diagnostics : json_array()));
}

static json_t *initialise(LanguageServer *server, json_t *params) {
    json_t *client = json_object_get(json_object_get(params, "capabilities"), "textDocument");
    json_t *formats = json_object_get(json_object_get(client, "hover"), "contentFormat");
    const char *preferred = json_string_value(json_array_get(formats, 0));
    server->markdown = preferred && strcmp(preferred, "markdown") == 0;
    server->nested = json_is_true(json_object_get(json_object_get(client, "documentSymbol"),
                                                  "hierarchicalDocumentSymbolSupport"));
    server->initialised = true;

    json_t *capabilities =
        json_pack("{s{sbsi}s{s[s]}}", "textDocumentSync", "openClose", true, "change",
                  SYNC_WHOLE_TEXT, "completionProvider", "triggerCharacters", ".");
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (questions[i].capability)
            json_object_set_new(capabilities, questions[i].capability, json_true());
    return json_pack("{sos{ssss}}", "capabilities", capabilities, "serverInfo", "name", "algsimc",
                     "version", server->version);
}

static void answer_question(const LanguageServer *server, json_t *id, const char *method,
                            json_t *params) {
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (strcmp(method, questions[i].method) != 0) continue;
        json_int_t line = 0, column = 0;
        bool placed =
            !questions[i].needs_position ||
            !json_unpack(params, "{s{sIsI}}", "position", "line", &line, "character", &column);
        if (uri_of(params) && placed && line >= 0 && column >= 0)
            reply(id, ask(server, questions[i].answer, uri_of(params), line, column));
        else
            REFUSE(server, id, INVALID_PARAMS, "falta o documento ou a posição",
                   "the document or the position is missing");
        return;
    }
    REFUSE(server, id, METHOD_NOT_FOUND, "método desconhecido", "unknown method");
}

/* Returns false once the client says to exit. */
static bool handle(LanguageServer *server, json_t *message) {
    const char *method = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id"), *params = json_object_get(message, "params");
    if (!message) {
        REFUSE(server, id, PARSE_ERROR, "a mensagem não é JSON em UTF-8",
               "the message is not JSON in UTF-8");
    } else if (!method) {
        REFUSE(server, id, INVALID_REQUEST, "falta o método", "the method is missing");
    } else if (!id) {
        if (strcmp(method, "exit") == 0) return false;
        if (server->initialised && !server->shut_down) notify(server, method, params);
    } else if (server->shut_down) {
        REFUSE(server, id, INVALID_REQUEST, "o servidor já foi encerrado",
               "the server has shut down");
    } else if (strcmp(method, "initialize") == 0) {
        reply(id, initialise(server, params));
    } else if (!server->initialised) {
        REFUSE(server, id, NOT_INITIALISED, "initialize deve vir primeiro",
               "initialize must come first");
    } else if (strcmp(method, "shutdown") == 0) {
        server->shut_down = true;
        reply(id, NULL);
    } else {
        answer_question(server, id, method, params);
    }
    return true;
}

bool server_run(Language language, bool language_is_given, const char *version,
                bool warnings_are_errors) {
    LanguageServer server = {language, language_is_given, version, warnings_are_errors,
                             .documents = json_object()};
    size_t size;
    bool goes_on = true;
    for (char *body; goes_on && !ferror(stdout) && (body = receive(&server, &size));) {
        json_t *message = json_loadb(body, size, JSON_ALLOW_NUL, NULL);
        free(body);
        goes_on = handle(&server, message);
        json_decref(message);
    }
    json_decref(server.documents);
    return server.shut_down;
}
