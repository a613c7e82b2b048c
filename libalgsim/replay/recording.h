/* What the animation replays: the start of the first replication in, the members of a JSON array
 * out. Each is an array that starts with a letter; page/history.js reads them.
 *
 *   T time                              an event of the engine, which the next records belong to
 *   A box visitor customer class from   an arrival; `from` is the box of its process, or -1
 *   S E L G I B U  box visitor server   start, end, loss, giving up, interruption, block, unblock
 *   F R  box visitor server             failure and repair
 *   N box customer class                a customer who entered and has reached nowhere yet
 *   X customer                          it leaves the network unserved
 *   V box level count                   servers on the shift (those idle at an operated centre,
 *                                       and in use in a team), or a semaphore's value; and how many
 *                                       wait at semaphores or in channels
 *   P box process activity place customer class line       a process does something else
 *
 * Infinite servers are -1, as is no class or no place. */
#ifndef REPLAY_RECORDING_H
#define REPLAY_RECORDING_H

#include "replay/boxes.h"
#include "replay/replay.h"

enum { RECORDING_MOST_PROCESSES = 200, RECORDING_MOST_PASSIVE_QUEUES = 2000 };

typedef struct Recording {
    char *records, *failure; /* both to be freed; the second may be NULL */
    bool is_cut;             /* the replication went on after the last record */
    bool lacks_processes;    /* more were alive at once than it follows */
    double window_end;       /* NAN if it did not get there */
} Recording;

Recording recording_make(const Replay *replay, Boxes *boxes);

#endif
