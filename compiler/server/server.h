/* algsimc --lsp: the Language Server Protocol, on standard input and output. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "base/language.h"

/* Returns whether the client ended it in order: by shutdown, and then exit. */
bool server_run(Language language, bool language_is_given, const char *version,
                bool warnings_are_errors);

#endif
