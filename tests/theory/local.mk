TESTS += %D%/values.py %D%/against_simulation.py %D%/smpl.py %D%/batches.sh
EXTRA_DIST += %D%/values.py %D%/against_simulation.py %D%/smpl.py %D%/batches.sh %D%/harness.py \
	%D%/slurm.sh %D%/smpl.csv
