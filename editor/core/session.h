/* A window's private folder, which holds its draft of unsaved text and what it compiles. The
 * window keeps a lock in it, so a folder that can be locked was left by an editor that died. */
#ifndef CORE_SESSION_H
#define CORE_SESSION_H

#include "core/document.h"

typedef struct Session {
    char *folder;
    int lock;
} Session;

Session *session_new(GError **error);
/* Takes over every dead editor's session that has a draft, and removes their others. */
GPtrArray *session_adopt_orphans(void);
/* Removes the folder, draft included. */
void session_end(Session *session);
/* Leaves the folder for the next editor to adopt. */
void session_leave(Session *session);

bool session_keep_draft(Session *session, const Document *document, const char *text,
                        GError **error);
void session_drop_draft(Session *session);
/* Fills a zeroed document and returns its text; NULL if there is no sound draft. */
char *session_read_draft(const Session *session, Document *document);

#endif
