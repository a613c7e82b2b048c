#!/usr/bin/env bash
# The bash completion offers what algsimc, algsim-fit and a simulation accept.
# shellcheck source=tests/package/common.sh
. "$SOURCE/tests/package/common.sh"
# shellcheck source=packaging/completion/algsim-fit
. "$SOURCE/packaging/completion/algsim-fit"

# usage: offers EXPECTED FUNCTION WORD...
offers() {
    local expected=$1 function=$2
    COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3)) COMPREPLY=()
    "$function" "$3" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$expected" ]] || fail "'${*:3}' offers '${COMPREPLY[*]}', not '$expected'"
}

echo 'algoritmo a parametro tarifa = 2; escreva(tarifa); fimalgoritmo' >model.alg
mkdir models
"$ALGSIMC" model.alg

offers 'models model.alg' _algsimc "$ALGSIMC" mod
offers '' _algsimc "$ALGSIMC" model.alg -o mod
offers --check _algsimc "$ALGSIMC" --ch
offers '-O0 -O1' _algsimc "$ALGSIMC" -O
offers 'pt en' _algsimc "$ALGSIMC" --lang ''
offers 'en pt' _algsimc "$ALGSIMC" --translate =
offers tokens _algsimc "$ALGSIMC" --dump = to
offers --sweep _algsimc "$ALGSIMC" --run model.alg -- --sw
offers tarifa= _algsimc "$ALGSIMC" --run model.alg -- -D ta
offers --replications _algsim_simulation ./model --re
offers 'text csv json' _algsim_simulation ./model --format ''
offers semente= _algsim_simulation ./model --sweep sem
offers '' _algsim_simulation ./model --plot ''

fit=$(dirname "$ALGSIMC")/algsim-fit
[[ $(complete -p algsim-fit) == *_algsim_simulation* ]] || fail "algsim-fit has no completion"
offers '--plot --period' _algsim_simulation "$fit" log.csv --p
offers 'text csv' _algsim_simulation "$fit" --format ''
