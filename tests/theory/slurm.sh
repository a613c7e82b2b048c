#!/bin/bash
# Starts a one-node Slurm of its own, on loopback and in a private folder, and runs the example's job
# arrays on it. One shard is killed and resubmitted, and the merged output must be an unshared run's.
set -euo pipefail
PATH=$PATH:/usr/sbin

fail() {
    echo "check-slurm: $*" >&2
    exit 1
}

for program in munged mungekey slurmctld slurmd sbatch; do
    command -v "$program" > /dev/null || fail "$program is missing (Debian: slurm-wlm munge)"
done
# Slurm can be told to listen on the address of the host's name, and on no other.
node=$(hostname -s)
getent ahostsv4 "$(hostname)" | awk '$1 !~ /^127\./ { outside = 1 } END { exit outside || !NR }' ||
    fail "the name $(hostname) is not a loopback address, so Slurm would listen on the network"

work=$(mktemp -d /tmp/algsim-slurm.XXXXXX) # short, for the sockets in it
chmod 711 "$work"
for variable in "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"; do unset "$variable"; done
export SLURM_CONF=$work/slurm.conf
daemons=()

# usage: await WHAT COMMAND...
await() {
    for _ in $(seq 1200); do
        if "${@:2}"; then return; fi
        sleep 0.25
    done
    echo "check-slurm: gave up waiting for $1" >&2
    return 1
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2> /dev/null) == idle ]]; }
is_running() { [[ $(squeue --noheader --array --jobs="$1" --format=%T) == RUNNING ]]; }

clean_up() {
    local status=$?
    ((status == 0)) || tail -n 15 "$work"/*.log >&2 || true
    if [[ -e $work/ready ]]; then
        scancel --partition=teste || true
        await "the jobs to end" queue_is_empty || true
    fi
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" 2> /dev/null || true
        wait "${daemons[i]}" || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

start_cluster() {
    local controller_port node_port
    read -r controller_port node_port < <(python3 -c '
import socket
sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
print(*(s.getsockname()[1] for s in sockets))')
    mkdir "$work/state" "$work/spool"
    cat > "$SLURM_CONF" << END
ClusterName=algsim
SlurmctldHost=$node
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MailProg=/bin/true
MaxArraySize=4
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$node CPUs=2
PartitionName=teste Nodes=$node Default=YES
END
    mungekey --create --keyfile="$work/munge.key"
    munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" &> "$work/munged.log" &
    daemons+=($!)
    await munged test -S "$work/munge.socket"
    slurmctld -D &> "$work/slurmctld.log" &
    daemons+=($!)
    slurmd -D -N "$node" &> "$work/slurmd.log" &
    daemons+=($!)
    await "the node" node_is_idle
    touch "$work/ready"

    local listening
    listening=$(ss -Hltn "sport = :$controller_port or sport = :$node_port" | awk '{ print $4 }')
    [[ $(grep -c '^127\.' <<< "$listening") == 2 && $(wc -l <<< "$listening") == 2 ]] ||
        fail "Slurm listens beyond loopback: $listening"
}

start_cluster
mkdir "$work/meu estudo"
cd "$work/meu estudo"
"$ALGSIMC" "$SOURCE/examples/estudo/servidor.alg" -o servidor
options=(--format csv --sweep "servidores=1,2" -D tempo_de_simulacao=6e6 -r 64 --engine events)
submit() { "$SOURCE/examples/estudo/slurm/submete.sh" 4 junto.csv ./servidor "${options[@]}"; }

submitted=$(submit)
read -r _ array _ <<< "$submitted"
await "shard 3 to start" is_running "${array}_3"
scancel --signal=KILL --full "${array}_3"
await "the first submission" queue_is_empty
shards=$(cd junto.csv.fatias-* && echo *.fatia)
[[ $shards == "1.fatia 2.fatia 4.fatia" ]] || fail "after killing shard 3 there are: $shards"
[[ ! -e junto.csv ]] || fail "the merge ran without shard 3"
echo "shard 3 of job $array was killed, and the merge did not run"

submitted=$(submit)
read -r _ array tasks <<< "$submitted"
[[ $tasks == 3 ]] || fail "the second submission ran shards $tasks"
await "the second submission" queue_is_empty
./servidor "${options[@]}" -o inteiro.csv
cmp inteiro.csv junto.csv || fail "$(cat junto.csv.fatias-*/*.log)"
echo "job $array ran shard 3 alone, and the merged $(wc -c < junto.csv) bytes equal an unshared run's"
