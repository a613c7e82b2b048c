#!/usr/bin/env bash
# Every example compiles without a warning, runs, and reports no overload and nobody unfinished.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for example in "$SOURCE"/examples/*.alg; do
    echo "$example"
    "$ALGSIMC" -Werror "$example" -o sim
    if [[ $example == *impasse* ]]; then
        status=0
        ./sim 2>errors || status=$?
        ((status == 1))
        [[ $(grep -c 'filosofo #. tem garfo\[.\] e espera por garfo\[.\]' errors) == 5 ]]
        continue
    fi
    ./sim >report 2>errors
    [[ -s report && ! -s errors ]]
    ./sim --format csv 2>/dev/null | awk -F, '$4 == "incompletos" && $5 > 0 { exit 1 }'
done
