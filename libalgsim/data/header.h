/* The opening bytes of a file go in; the row of its header and its separator come out. */
#ifndef DATA_HEADER_H
#define DATA_HEADER_H

#include "data/table.h"

typedef struct Header {
    size_t row; /* 0 where no row holds a name of the query */
    char separator;
    char guess[400]; /* without a header: the cells of the row that looks most like one */
    bool not_utf8;   /* some cell that might have been a heading is in another encoding */
} Header;

Header header_find(const TableQuery *query, const char *bytes, size_t size, bool is_whole_file);

/* The names of a query, ready to be compared with headings. */
typedef struct Names {
    const TableQuery *query;
    char **folded;
} Names;
Names names_new(const TableQuery *query);
void names_free(Names *names);
/* The index of the one name that the heading stands for, or TABLE_UNNAMED. */
size_t names_match(const Names *names, const char *heading);

#endif
