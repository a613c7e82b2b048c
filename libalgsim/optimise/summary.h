/* A search in; what reports and messages say of it out. */
#ifndef OPTIMISE_SUMMARY_H
#define OPTIMISE_SUMMARY_H

#include "optimise/search.h"
#include "report/designs.h"

/* The trial of the best design gives its objective and its requirements. */
Optimum *summarise_search(const Search *search, const Trial *confirmation);
/* Only the variables' values. */
Optimum *summarise_design(const Problem *problem, const Design *design);

#endif
