#!/bin/sh
# usage: compara-smpl.sh SIMULATION REFERENCE.csv
# Runs each row of the reference under --smpl, and fails unless every digit is SMPL's.
set -eu
simulation=$1
status=0
{
    read -r _
    while IFS=, read -r _ _ servers gap service end stream theirs; do
        report=$("$simulation" --smpl="$stream" --format csv -D servidores="$servers" \
            -D tempo_entre_chegadas="$gap" -D tempo_de_servico="$service" \
            -D tempo_de_simulacao="$end")
        ours=$(printf '%s\n' "$report" | LC_ALL=C awk -F, '{ v[$4] = $5 } END {
            printf "%.3f,%.4f,%.3f,%.3f,%d,%d,%d", v["smpl_time"], v["smpl_util"],
                v["smpl_busy_period"], v["smpl_queue_length"], v["smpl_release"],
                v["smpl_preempt"], v["smpl_queue"] }')
        verdict=igual
        [ "$ours" = "$theirs" ] || verdict=DIFERENTE status=1
        printf 'M/M/%s, chegadas %s, serviço %s: %s\n  SMPL   %s\n  algSim %s\n' \
            "$servers" "$gap" "$service" "$verdict" "$theirs" "$ours"
    done
} < "$2"
exit "$status"
