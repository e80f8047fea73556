# Run by watchdog.rs, which sets $search, $host, $variable and $files.

# A service manager signals everything at once, and there is work to do after that.
trap '' HUP INT TERM

# A line lists the pids known to be members, or names a folder with private files. The input ends when the host does.
known=
while IFS= read -r line; do
  case $line in
    known*) known=${line#known} ;;
    *) set -- "$@" "$line" ;;
  esac
done

# Each search prints the pids of the members of the host's trees.
by_limit() {
  pids_of $(grep -ls "^Max file locks  *${host}[0-9]\{8\} " /proc/[0-9]*/limits)
}

by_proc() {
  marked=$(pids_of $(grep -ls "$variable=" /proc/[0-9]*/environ))
  # The program's name, in brackets, may hold spaces.
  cat /proc/[0-9]*/stat | sed 's/ (.*) / /' | with_relatives $marked
}

# The arguments make ps show environments.
by_ps() {
  ps "$@" -o pid= -o state= -o ppid= -o pgid= -o args= | with_relatives
}

pids_of() {
  for path; do
    path=${path#/proc/}
    echo "${path%/*}"
  done
}

# Reads rows of pid, state, parent and group, and applies the rule of members.rs. The arguments are more members.
# The variable is not in awk's command line, where ps would show it and awk would find itself.
with_relatives() {
  members="$known $*" awk '
    BEGIN { for (count = split(ENVIRON["members"], list); count; count--) ours[list[count]] }
    $2 !~ /^Z/ { parent[$1] = $3; group[$1] = $4 }
    index($0, " " ENVIRON["variable"] "=") { ours[$1] }
    END {
      do {
        grew = 0
        for (pid in parent)
          if (!(pid in ours) && (parent[pid] in ours || group[pid] in ours)) { ours[pid]; grew = 1 }
      } while (grew)
      for (pid in ours) if (pid in parent) print pid
    }'
}

# Searches again for each signal, since members fork and end.
signal() {
  pids=$($search)
  [ -n "$pids" ] || return 1
  known="$known $(echo $pids)"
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
