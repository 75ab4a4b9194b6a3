#!/usr/bin/env bash
# Runs a command beside a private Slurm cluster of one node, which ends with it.
#
#   scripts/with-slurm.sh sinfo
#
# It needs Debian's slurm-wlm. The daemons run as the calling user, keep everything in a temporary
# folder, and listen on the address of this machine's name, at SLURM_TEST_PORT and the port after it.
set -euo pipefail
PATH=$PATH:/usr/sbin

home=$(mktemp -d)
chmod 711 "$home" # munged insists that its socket can be reached
node=$(hostname -s)
port=${SLURM_TEST_PORT:-16817}
export SLURM_CONF=$home/slurm.conf

daemons=()
stop() {
  if [ "${#daemons[@]}" -eq 3 ]; then scancel --me || true; fi
  for pid in "${daemons[@]}"; do
    kill "$pid" || true
    wait "$pid" || true
  done
  rm -rf "$home"
}
trap stop EXIT

# The last to start is the first to stop.
start() {
  "$@" >"$home/$1.log" 2>&1 &
  daemons=("$!" "${daemons[@]}")
}

await() {
  for _ in $(seq 150); do
    if "$@"; then return; fi
    sleep 0.2
  done
  echo "Slurm did not start:" >&2
  tail -n 20 "$home"/*.log >&2
  exit 1
}

node_is_idle() {
  [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]
}

mkdir "$home/state" "$home/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=loopsim
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=main Nodes=$node Default=YES
CONF

mungekey --create --keyfile="$home/munge.key"
start munged --foreground --key-file="$home/munge.key" --socket="$home/munge.socket" \
  --pid-file="$home/munged.pid" --seed-file="$home/munged.seed"
await test -S "$home/munge.socket"
start slurmctld -D
start slurmd -D -N "$node"
await node_is_idle

"$@"
