#!/usr/bin/env bash
# A stand-in for the CLI that costs next to nothing: it waits for the prompt, and prints
# the file BODY, either REPEATS times at full speed or a line every PAUSE seconds, and then the file ENDING.
# It answers each request that comes before the prompt.
while read -r request && case $request in *'"control_request"'*) ;; *) false ;; esac; do
  id=${request#*\"request_id\":\"}
  printf '{"type":"control_response","response":{"subtype":"success","request_id":"%s","response":%s}}\n' \
    "${id%%\"*}" '{"claude_code_version":"9.0.0"}'
done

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
