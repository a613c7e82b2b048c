/* Tells the user's names from the language's words. Spelling cannot: in `servidores servidores;`
 * the first is a property and the second a parameter. */
#ifndef TRANSLATE_OWN_NAMES_H
#define TRANSLATE_OWN_NAMES_H

#include "syntax/tokens.h"

/* For each token, whether it is a name of the user's. The unit must have passed the checks with
 * keeps_uses set. */
const bool *find_own_names(Unit *unit);

#endif
