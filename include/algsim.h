/* The public interface of libalgsim. Compiled models call nothing else, so a C program can do
 * whatever a model can. See libalgsim(3). */
#ifndef ALGSIM_H
#define ALGSIM_H

#include "algsim/model.h"
#include "algsim/optimise.h"
#include "algsim/process.h"
#include "algsim/program.h"
#include "algsim/runtime.h"
#include "algsim/tables.h"
#include "algsim/types.h"

#endif
