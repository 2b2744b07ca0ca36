#!/bin/sh
# Runs commands for the host, with no login: a line of base64 in; the status and the output, in base64, out.
# Usage: agent.sh PORT [FINGER_PORT]. The second leads straight to the finger, so the host can press while a command runs.
exec <>"$1" >&0
stty raw -echo 115200
if [ $# = 2 ]; then
    exec 3<"$2"
    stty raw -echo 115200 <&3
    cat <&3 >/proc/finger &
fi
echo ready
while read -r line; do
    sh -c "$(echo "$line" | base64 -d)" </dev/null >/run/vm-agent.out 2>&1
    echo "$? $(base64 -w0 /run/vm-agent.out)"
done
