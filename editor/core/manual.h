/* The manual that is compiled into the editor, as pages for a browser. */
#ifndef CORE_MANUAL_H
#define CORE_MANUAL_H

#include "core/say.h"

/* Writes it all under the folder. Returns the path of the page to start from, or NULL. */
char *manual_unpack(const char *folder, GError **error);

#endif
