#!/bin/bash
#SBATCH --job-name=algsim-junta
# After the whole array: FOLDER OUTPUT SIMULATION
set -eu
folder=$1 output=$2 simulation=$3
"$simulation" -o "$output" --merge "$folder"/*.fatia
# A later submission starts afresh, in case the model's data files have changed.
rm -- "$folder"/*.fatia
