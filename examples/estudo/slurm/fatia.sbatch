#!/bin/bash
#SBATCH --job-name=algsim-fatia
#SBATCH --cpus-per-task=1
# One task of the array: SHARDS FOLDER SIMULATION [OPTIONS...]
set -eu
count=$1 folder=$2 simulation=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
exec "$simulation" -j "${SLURM_CPUS_PER_TASK:-1}" "$@" --shard "$shard/$count" -o "$folder/$shard.fatia"
