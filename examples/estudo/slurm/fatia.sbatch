#!/bin/bash
#SBATCH --job-name=algsim-fatia
#SBATCH --cpus-per-task=1
# One task of an array, for the shard BASE + its index: BASE SHARDS FOLDER SIMULATION [OPTIONS...]
set -eu
shard=$(($1 + SLURM_ARRAY_TASK_ID)) count=$2 folder=$3 simulation=$4
shift 4
exec "$simulation" -j "${SLURM_CPUS_PER_TASK:-1}" "$@" --shard "$shard/$count" -o "$folder/$shard.fatia"
