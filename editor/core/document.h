/* The file behind the text on screen: its bytes become text, and come back the same. */
#ifndef CORE_DOCUMENT_H
#define CORE_DOCUMENT_H

#include "core/say.h"

typedef struct Document {
    char *name;     /* to show, and to suggest when saving */
    char *path;     /* NULL until it is first saved */
    char *checksum; /* of the bytes last read or written there */
    bool has_byte_order_mark, has_crlf;
} Document;

void document_clear(Document *document);

/* Fills a zeroed document and returns its text, or NULL. What is not UTF-8 is refused. */
char *document_open(Document *document, const char *path, GError **error);
/* On failure, both the document and an earlier file are as they were. */
bool document_save(Document *document, const char *path, const char *text, GError **error);
/* Whether saving would erase what something else has written to the file. */
bool document_changed_on_disk(const Document *document);

#endif
