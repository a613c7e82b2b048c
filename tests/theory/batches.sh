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

cp resultados/2-cpu.csv clean.csv
{ printf '\xEF\xBB\xBF' && sed 's/ -/\r\n-/g; s/$/\r/' cenarios/2-cpu.txt; } > cenarios/ação=2,5.txt
make tabela.csv
cmp resultados/ação=2,5.csv clean.csv || fail "a file saved on Windows gave another result"
rm cenarios/ação=2,5.txt
for name in 'dois lentos' "d'agua" 'a;b' 'a:b' 'a(1)' 'a#b' 'a%b' "a\$b"; do
    cp cenarios/2-cpu.txt "cenarios/$name.txt"
    must_fail make tabela.csv 2> errors
    grep -qF "'cenarios/$name.txt': renomeie" errors || fail "$name: $(cat errors)"
    rm "cenarios/$name.txt"
done

"$ALGSIMC" --translate=en servidor.alg > server.alg
mkdir scenarios
echo '-D simulation_time=100' > scenarios/short.txt
make table.csv MODEL=server SCENARIOS=scenarios RESULTS=results TABLE=table.csv
grep -q '^name,scenario,' table.csv || fail "an English model's table starts with $(head -1 table.csv)"

# A stand-in for Slurm, which runs each job at once and keeps to its limit on indices.
mkdir bin
echo 'echo "MaxArraySize            = 4"' > bin/scontrol
cat > bin/sbatch << 'END'
#!/bin/bash
tasks=0
while [[ $1 == --* ]]; do
    [[ $1 == --array=* ]] && tasks=${1#*=}
    [[ $1 == --dependency=* ]] && echo "$1" > dependency
    shift
done
for task in $(seq "${tasks%-*}" "${tasks#*-}"); do
    ((task < 4)) && SLURM_ARRAY_TASK_ID=$task bash "$@" || exit 1
done
echo $$
END
chmod +x bin/*
PATH=$PWD/bin:$PATH bash "$SOURCE/examples/estudo/slurm/submete.sh" 7 junto.csv ./servidor --format csv -r 20 > submitted
./servidor --format csv -r 20 | cmp - junto.csv || fail "seven shards in three arrays gave another result"
[[ $(< dependency) == --dependency=afterok$(awk '/^fatias/ { printf ":%s", $2 }' submitted) ]] ||
    fail "the merge does not wait for every array"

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
