#!/bin/sh
# One turn of a CLI: it leaves a command running, asks for a permission, and streams some text.
[ "$ENDING" = stubborn ] && trap '' TERM

# It answers each request that comes before the prompt.
while read -r request && case $request in *'"control_request"'*) ;; *) false ;; esac; do
  id=${request#*\"request_id\":\"}
  printf '{"type":"control_response","response":{"subtype":"success","request_id":"%s","response":%s}}\n' \
    "${id%%\"*}" '{"claude_code_version":"9.0.0","settings_applied":true}'
done
setsid sleep 300 < /dev/null > /dev/null 2>&1 &

echo '{"type":"control_request","request_id":"ask","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{}}}'
read -r line
echo 'A line for the log' >&2
index=0
while [ $index -lt "$NOTES" ]; do
  printf '{"type":"note","index":%d,"text":"%01000d"}\n' $index $index
  index=$((index + 1))
done

case $ENDING in
  finish) echo '{"type":"result","subtype":"success"}' ;;
  crash) exit 3 ;;
  *) exec sleep 300 ;;
esac
while read -r line; do :; done
