#!/bin/bash
# usage: submete.sh SHARDS OUTPUT SIMULATION [OPTIONS...]
# Submits a job array with one task per shard, and a job that merges them into OUTPUT once all have
# succeeded. After a failure, run the same command again: it submits only the missing shards.
# Prints the numbers of both jobs. SBATCH_PARTITION, SBATCH_TIMELIMIT and the like apply as usual.
set -euo pipefail

if (($# < 3)) || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "uso / usage: $0 SHARDS OUTPUT SIMULATION [OPTIONS...]" >&2
    exit 2
fi
count=$1 output=$(realpath -ms -- "$2") simulation=$(realpath -e -- "$3")
shift 3
here=$(dirname -- "$(realpath -- "$0")")

# Shards of another program or other options go to another folder, so they never pass for these.
study=$({ cat -- "$simulation" && printf '%s\0' "$count" "$@"; } | sha256sum)
folder=$output.fatias-${study:0:12}
mkdir -p -- "$folder"
logs=${folder//%/%%}

missing=()
for ((shard = 1; shard <= count; shard++)); do
    [[ -e $folder/$shard.fatia ]] || missing+=("$shard")
done

after=()
if ((${#missing[@]})); then
    tasks=$(IFS=, && echo "${missing[*]}")
    ((${#missing[@]} < count)) || tasks=1-$count
    array=$(sbatch --parsable --array="$tasks" --output="$logs/%a.log" \
        "$here/fatia.sbatch" "$count" "$folder" "$simulation" "$@")
    array=${array%%;*} # a federation adds the cluster's name
    echo "fatias $array $tasks"
    after=(--dependency="afterok:$array" --kill-on-invalid-dep=yes)
fi
merge=$(sbatch --parsable "${after[@]}" --output="$logs/junta.log" \
    "$here/junta.sbatch" "$folder" "$output" "$simulation")
echo "junta ${merge%%;*}"
