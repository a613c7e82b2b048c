#!/usr/bin/env bash
# usage: fuzz.sh [source|options|data|shard]...
# Builds the harnesses in ./fuzzing and runs each for $FUZZ_SECONDS. The corpus, the log and any
# input that breaks a reader stay in fuzzing/READER.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
[[ $# -gt 0 ]] || set -- source options data shard

mkdir -p fuzzing
cd fuzzing
# GCC defines the last macro by itself.
[[ -f Makefile ]] || "$here/../../configure" --quiet CC=clang CFLAGS="-O1 -gline-tables-only \
-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D__SANITIZE_ADDRESS__"
make -s compiler/syntax/parser.h

accepted_programs_link() {
    for program in source/corpus/*; do
        "$ALGSIMC" --check "$program" 2>/dev/null || continue
        for level in -O0 -O1; do
            "$ALGSIMC" "$level" "$program" -o /dev/null 2>/dev/null ||
                { echo "$PWD/$program passes the checks, but fails at $level" && return 1; }
        done
    done
}

for reader; do
    make -s "tests/fuzz/$reader.fuzzer"
    python3 "$here/seeds.py" "$reader" "$reader"
    "tests/fuzz/$reader.fuzzer" "$reader/corpus" -dict="$reader/words" -artifact_prefix="$reader/" \
        -max_total_time="${FUZZ_SECONDS:-600}" -max_len=4096 -timeout=60 -close_fd_mask=3 \
        2>"$reader/log" || { tail -n 60 "$reader/log" && exit 1; }
    echo "$reader: $(grep '^Done' "$reader/log")"
    [[ $reader != source ]] || accepted_programs_link
done
