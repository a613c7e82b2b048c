/* AddressSanitizer's marks on memory. Without it they do nothing, and its header, which clang packs
 * separately, is not needed. */
#ifndef BASE_SANITIZER_H
#define BASE_SANITIZER_H

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { POISONED_GAP = 16 }; /* bytes to leave between blocks */
#else
#define ASAN_POISON_MEMORY_REGION(start, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(start, size) (void)0
enum { POISONED_GAP = 0 };
#endif

#endif
