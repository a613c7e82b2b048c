/* The editor's messages. --lang sets ALGSIM_LANG, so the programs that it runs agree with it. */
#ifndef CORE_SAY_H
#define CORE_SAY_H

#include "base/language.h"

#include <gio/gio.h>
#include <stdint.h>

#define SAY(portuguese, english) TR(language_from_environment(), portuguese, english)

/* Sets a GError, and is false. */
#define REFUSE(error, portuguese, english, ...)                                                    \
    (g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, SAY(portuguese, english), ##__VA_ARGS__),   \
     false)

#endif
