/* --animation: one page, which loads nothing and plays the start of the first replication. */
#ifndef REPLAY_ANIMATION_H
#define REPLAY_ANIMATION_H

#include "replay/replay.h"
#include "report/page.h"

void animation_write(Page *page, const Replay *replay);

#endif
