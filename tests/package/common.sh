# shellcheck shell=bash
# What the tests of installation share. Leaves the test in a scratch folder.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch"
# A make started here is not a part of the one that started the test.
unset MAKEFLAGS MAKELEVEL

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# usage: expect_near CENTRE METRIC VALUE SHARE <report.csv
expect_near() {
    LC_ALL=C awk -F, -v centre="$1" -v metric="$2" -v value="$3" -v share="$4" '
        $2 == centre && $3 == "*" && $4 == metric { print; near = ($5 / value - 1) ^ 2 < share ^ 2 }
        END { exit !near }' || fail "$1.$2 is not within $4 of $3"
}

# The monograph's processor is M/M/2 at load 1/2, whose mean wait is a third of a service of 5.
processor_options=(-D tempo_de_simulacao=1e7 --format csv)
expect_processor() { expect_near cpu espera_media 1.666667 0.03; }

# usage: use_installation PREFIX
use_installation() {
    "$1/bin/algsimc" "$1/share/algsim/examples/processador.alg" -o processador
    ./processador "${processor_options[@]}" | expect_processor
}

# usage: expect_uninstalled PREFIX
expect_uninstalled() {
    local left
    left=$(find "$1" -mindepth 1 ! -type d -o -path "$1/*algsim*")
    [[ -z $left ]] || fail "make uninstall left $left"
}
