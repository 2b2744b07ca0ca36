#!/bin/bash
# Stands in for every program with which the installer would change the system, under that program's name.
# It logs the call, and fails if the call matches the pattern in FAIL.
# The unit's links are made by the real systemctl, which with --root only edits files in that folder.
root=$VICTORY_LANE_ROOT
facts=$root/../facts
call="${0##*/} $*"
echo "$call" >>"$facts/calls"
if [[ -n ${FAIL:-} && $call =~ $FAIL ]]; then exit 1; fi
if [[ -n ${HANG_UP:-} && $call =~ $HANG_UP && ! -e $facts/hung-up ]]; then
    touch "$facts/hung-up"
    kill -HUP "$PPID"
fi

case $call in
"id -u") echo "${USER_ID:-0}" ;;
"id "*) [ -e "$facts/user" ] ;;
"systemd-sysusers "*) touch "$facts/user" ;;
"userdel "*) rm "$facts/user" ;;
"dpkg-query "*) grep -qsx "${!#}" "$facts/packages" && echo installed ;;
"apt-get install "*) printf '%s\n' "$@" >>"$facts/packages" ;;
"python3 -m venv "*)
    mkdir -p "${!#}/bin"
    ln -s "$0" "${!#}/bin/python"
    ln -s "$0" "${!#}/bin/victory-lane"
    echo "${BEHAVIOUR:-runs}" >"${!#}/behaviour"
    ;;
"python "*edit_settings.py*) exec "$REAL_PYTHON" "${@:2}" ;;
"python "*needs_spi.py*) exec "$REAL_PYTHON" "$@" ;;
"systemctl enable "*) exec "$REAL_SYSTEMCTL" --root "$root" "$@" ;;
"systemctl restart "*)
    rm -f "$facts/running"
    [ "$(cat "$root/opt/victory-lane/current/behaviour")" = "never starts" ] ||
        readlink "$root/opt/victory-lane/current" >"$facts/running"
    [[ -e $facts/running || $call = *--no-block* ]]
    ;;
"systemctl is-active "*) [ -e "$facts/running" ] ;;
"systemctl disable "*--now*)
    rm -f "$facts/running"
    exec "$REAL_SYSTEMCTL" --root "$root" disable --quiet "${!#}"
    ;;
"systemctl show "*)
    if [ "$(cat "$root/opt/victory-lane/current/behaviour")" = "keeps crashing" ]; then echo $$; else echo 100; fi
    ;;
esac
