# Run by watchdog.rs, which sets $search, $host, $variable and $files.

# A service manager signals everything at once, and there is work to do after that.
trap '' HUP INT TERM

# Each line names a folder with private files. The input ends when the host does.
while IFS= read -r folder; do set -- "$@" "$folder"; done

# The searches print the pids that bear one of the host's marks.
by_limit() {
  for path in $(grep -ls "^Max file locks  *${host}[0-9]\{8\} " /proc/[0-9]*/limits); do
    path=${path#/proc/}
    echo "${path%/limits}"
  done
}

# The arguments make ps show environments. The pattern is put together inside awk, lest awk find itself.
by_variable() {
  ps "$@" -o pid= -o ppid= -o args= | awk '
    { parent[$1] = $2 }
    index($0, " " ENVIRON["variable"] "=") { ours[$1] }
    END {
      do {
        grew = 0
        for (pid in parent) if (!(pid in ours) && (parent[pid] in ours)) { ours[pid]; grew = 1 }
      } while (grew)
      for (pid in ours) print pid
    }'
}

# Searches afresh for each signal: a pid remembered from earlier might be someone else's by now.
signal() {
  pids=$($search)
  [ -n "$pids" ] || return 1
  kill "-$1" $pids
  return 0
}

if signal TERM; then
  for _ in 1 2 3 4 5; do
    sleep 0.2
    signal 0 || break
  done
  # More than once, since a member may fork between the search and the signal.
  for _ in 1 2 3 4 5; do signal KILL || break; done
fi

for folder; do rm -rf -- "$folder/$files"*; done
