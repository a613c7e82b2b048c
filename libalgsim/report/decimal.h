/* Numbers in, digits out, for the outputs that hold millions of them. The text is printf's in the
 * C locale; printf itself would cost ten times the event that a row of the trace describes. */
#ifndef REPORT_DECIMAL_H
#define REPORT_DECIMAL_H

#include <stdint.h>

/* Both need this much room, return the end of the text, and do not terminate it. */
enum { DECIMAL_ROOM = 48 };
char *decimal_whole(char *text, uint64_t number);
/* As "%.*g" with 1 to 15 digits, but a zero has no sign. */
char *decimal_real(char *text, double number, int digits);

#endif
