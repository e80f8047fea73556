#!/usr/bin/env bash
# A stand-in for the CLI that costs next to nothing: it answers `initialize`, waits for the prompt, and prints
# the file BODY, either REPEATS times at full speed or a line every PAUSE seconds, and then the file ENDING.
read -r request
id=${request#*\"request_id\":\"}
printf '{"type":"control_response","response":{"subtype":"success","request_id":"%s","response":{}}}\n' "${id%%\"*}"
read -r _

files=()
if [[ -n $PAUSE ]]; then
  mapfile lines <"$BODY"
  for line in "${lines[@]}"; do
    # Nothing more comes on stdin, so this sleeps without starting a process.
    read -r -t "$PAUSE" _
    printf %s "$line"
  done
else
  for ((i = 0; i < REPEATS; i++)); do files+=("$BODY"); done
fi
exec cat "${files[@]}" "$ENDING"
