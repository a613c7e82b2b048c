#!/bin/bash
# The example study under make -j: it runs what changed, and a failure leaves nothing finished.
set -euo pipefail
unset MAKEFLAGS MAKELEVEL MFLAGS
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$SOURCE"/examples/estudo/{Makefile,algsim.mk,servidor.alg,smpl.csv,compara-smpl.sh,cenarios} "$work"
chmod -R u+w "$work"
cd "$work"

fail() {
    echo "$*" >&2
    exit 1
}
must_fail() { if "$@"; then fail "should have failed: $*"; fi; }
names() { cut -d, -f1 tabela.csv | uniq | xargs; }

make -j4 all smpl
[[ $(names) == "nome 1-cpu 2-cpu 4-cpu 8-cpu" ]] || fail "the table has $(names)"
# M/M/1 at load 0.8 responds in 1 / (1 - 0.8).
grep -Eq '^1-cpu,1,cpu,\*,resposta_media,[^,]+,[^,]+,[^,]+,5,' tabela.csv || fail "no exact value"
[[ $(grep -c igual comparacao-smpl.txt) == 5 ]] || fail "SMPL was not compared"
make -q tabela.csv comparacao-smpl.txt || fail "a second make has work to do"

sed -i 's/0\.8449/0.8448/' smpl.csv
rm comparacao-smpl.txt
must_fail make smpl
[[ ! -e comparacao-smpl.txt ]] || fail "a failed comparison left its file"

echo '-D servidores=0' > cenarios/errado.txt
must_fail make -j4
[[ ! -e resultados/errado.csv ]] || fail "a failed run left its file"

echo '-D servidores=2' > cenarios/errado.txt
must_fail make tabela.csv # its columns are not the others'
rm cenarios/errado.txt cenarios/8-cpu.txt
touch -d '1 minute ago' tabela.csv resultados/* servidor cenarios/*.txt servidor.alg
make tabela.csv
[[ $(names) == "nome 1-cpu 2-cpu 4-cpu" ]] || fail "the table still has $(names)"

# The first scenario of this sweep ends at once, which Ctrl-C would keep; the second never does.
echo '--sweep tempo_de_simulacao=10,1e11' > cenarios/longo.txt
set -m
for signal in INT KILL; do
    env --default-signal=INT make resultados/longo.csv &
    sleep 0.5
    kill -s "$signal" -- "-$!"
    must_fail wait $!
    [[ ! -e resultados/longo.csv ]] || fail "SIG$signal left a result"
done
