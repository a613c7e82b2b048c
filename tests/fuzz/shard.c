/* A shard, through --merge to its report. The checksum is put right, so that the decoder is
 * reached.
 */
#include "experiment/codec.h"
#include "experiment/thread_pool.h"
#include "fuzz.h"

#include <stdlib.h>

/* After a failure a simulation does not wait for its threads, and would take the fuzzer with it. */
bool real_dismiss(ThreadPool *thread_pool, bool patient) __asm__("__real_crew_dismiss");
bool patient_dismiss(ThreadPool *thread_pool) __asm__("__wrap_crew_dismiss");
bool patient_dismiss(ThreadPool *thread_pool) { return real_dismiss(thread_pool, true); }

/* Given --shard first, this is the simulation itself, which writes the seeds. */
// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    if (*argc > 1 && strcmp((*argv)[1], "--shard") == 0)
        exit(algsim_main(&fuzz_program, *argc, *argv));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint64_t checksum;
    if (size < sizeof checksum) return 0;
    char *shard = memcpy(memory_zeroed(size, 1), bytes, size);
    checksum = checksum_add(CHECKSUM_START, shard, size - sizeof checksum);
    memcpy(shard + size - sizeof checksum, &checksum, sizeof checksum);
    char *argv[] = {"amostra", "--merge", fuzz_file(shard, size), NULL};
    free(shard);
    algsim_main(&fuzz_program, 3, argv);
    return 0;
}
