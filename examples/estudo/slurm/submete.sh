#!/bin/bash
# usage: submete.sh SHARDS OUTPUT SIMULATION [OPTIONS...]
# Submits job arrays with one task per shard, and a job that merges them into OUTPUT once all have
# succeeded. After a failure, run the same command again: it submits only the missing shards.
# Prints the numbers of the jobs. SBATCH_PARTITION, SBATCH_TIMELIMIT and the like apply as usual.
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

# An array's indices stay below MaxArraySize, 1001 by default, so many shards take several arrays.
size=$(scontrol show config 2> /dev/null | sed -n 's/^MaxArraySize *= *//p') || true
most=$((${size:-1001} - 1))
if ((most < 1)); then
    echo "este Slurm não aceita job arrays / this Slurm allows no job arrays (MaxArraySize = $size)" >&2
    exit 1
fi

arrays=
for ((base = 0; base < count; base += most)); do
    last=$((count - base < most ? count - base : most)) missing=()
    for ((task = 1; task <= last; task++)); do
        [[ -e $folder/$((base + task)).fatia ]] || missing+=("$task")
    done
    ((${#missing[@]})) || continue
    tasks=$(IFS=, && echo "${missing[*]}")
    ((${#missing[@]} < last)) || tasks=1-$last
    array=$(sbatch --parsable --array="$tasks" --output="$logs/$base+%a.log" \
        "$here/fatia.sbatch" "$base" "$count" "$folder" "$simulation" "$@")
    array=${array%%;*} # a federation adds the cluster's name
    echo "fatias $array $tasks"
    arrays+=:$array
done

after=()
[[ -z $arrays ]] || after=(--dependency="afterok$arrays" --kill-on-invalid-dep=yes)
merge=$(sbatch --parsable "${after[@]}" --output="$logs/junta.log" \
    "$here/junta.sbatch" "$folder" "$output" "$simulation")
echo "junta ${merge%%;*}"
