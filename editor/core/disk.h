/* Files written whole or not at all, and folders that the editor owns. */
#ifndef CORE_DISK_H
#define CORE_DISK_H

#include "core/say.h"

/* Keeps the permissions of an earlier file and follows links. A `durable` write waits for the
 * device, which is worth the pause for a user's own file. */
bool disk_write(const char *path, const void *bytes, size_t size, bool durable, GError **error);
/* Removes a file, or a folder with all in it. Follows no link. */
void disk_remove(const char *path);
/* Sets the error from errno, and is false. */
bool disk_fail(GError **error);

#endif
