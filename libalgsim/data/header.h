/* The opening bytes of a file go in; its separator, its header and its first data come out. */
#ifndef DATA_HEADER_H
#define DATA_HEADER_H

#include "data/layout.h"
#include "data/names.h"

/* Rows are numbered as a spreadsheet does, and 0 is none. */
typedef struct Header {
    char separator;
    size_t row, first_data;
    bool has_name;   /* the row holds one of the names; otherwise it is just above the data */
    bool skips_hash; /* its first cell is a # that heads no column */
    bool has_doubtful_spaces; /* with no header, 1 250 may be one number or two */
    bool is_numbered;         /* as row_is_comment means it */

    /* For the message where no name is found. */
    char cells[400]; /* of the header, if there is one */
    bool not_utf8;   /* some cell that might have been a heading is in another encoding */
} Header;

/* `is_bare` allows rows of any width, as in a file that is just numbers. */
Header header_find(const Names *names, Opening opening, bool is_bare);

#endif
