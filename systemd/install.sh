#!/usr/bin/env bash
# Installs, upgrades or removes Victory Lane on Raspberry Pi OS.
#
# Each version is built in a folder of its own while the old one keeps running. One rename of the
# `current` link switches over, and any failure after that switches back.
set -euo pipefail
umask 022

name=victory-lane
clone=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
root=${VICTORY_LANE_ROOT:-} # a scratch folder in place of /, for the tests
home=$root/opt/$name
state=$root/var/lib/$name
launcher=$root/usr/local/bin/$name
unit=$root/etc/systemd/system/$name.service
modules=$root/etc/modules-load.d/$name.conf
rules=$root/etc/udev/rules.d/99-$name.rules
settings=$root/boot/firmware/$name.toml
boot_config=$root/boot/firmware/config.txt

block_start="# Victory Lane: the installer rewrites the lines from here"
block_end="# Victory Lane: to here"
amplifier="dtoverlay=max98357a,no-sdmode"
spi_bus="dtparam=spi=on"
usb_sound=snd-usb-audio
settle_seconds=5

spi=false speaker=false usb_speaker=false web=false dry_run=false uninstall=false
release='' previous='' scratch='' was_running=false switched=false reboot=false

usage() {
    cat <<END
Usage: sudo systemd/install.sh [--spi] [--speaker | --usb-speaker] [--web] [--dry-run] [--uninstall]

Installs Victory Lane from this clone. Run it again to upgrade: settings and saves are kept.

  --spi          set up a seven-pin SPI panel, as most 2.42" ones are
  --speaker      set up a MAX98357A amplifier, render the speech clips and turn speech on
  --usb-speaker  the same for a USB speaker, with no amplifier
  --web          keep the box's page open to the home network (without this, the menu turns it on and off)
  --dry-run      print each step and change nothing (needs no sudo)
  --uninstall    remove everything but the settings and saves
END
}

warn() { echo "install.sh: $*" >&2; }

fail() {
    warn "$@"
    exit 1
}

step() { echo "==> $*"; }

# Every change to the system goes through `run` or `write`, which is what makes a dry run dry.
run() {
    if $dry_run; then echo "    $*"; else "$@"; fi
}

# Replaces the file $1 with standard input, so that a power cut leaves the old text or the new.
write() {
    if $dry_run; then
        echo "    write $1"
        cat >/dev/null
    else
        mkdir -p "${1%/*}" && cat >"$1.new" && sync "$1.new" && mv -f "$1.new" "$1"
    fi
}

read_options() {
    local option
    for option; do
        case $option in
        --spi) spi=true ;;
        --speaker) speaker=true ;;
        --usb-speaker) usb_speaker=true ;;
        --web) web=true ;;
        --dry-run) dry_run=true ;;
        --uninstall) uninstall=true ;;
        -h | --help) usage && exit ;;
        *) fail "unknown option $option (see --help)" ;;
        esac
    done
    if $speaker && $usb_speaker; then fail "--speaker does not go with --usb-speaker: the box speaks through one"; fi
    if $uninstall && { $spi || $speaker || $usb_speaker || $web; }; then
        fail "--uninstall does not go with any option but --dry-run"
    fi
}

check_system() {
    [ "$(id -u)" -eq 0 ] || fail "run this with sudo, or add --dry-run to see what it would do"
    [ -f "$boot_config" ] || fail "there is no $boot_config: this needs Raspberry Pi OS, Bookworm or newer"
    [ -d "$root/run/systemd/system" ] || fail "systemd is not running: run this on the Pi itself"
    [ -w "$boot_config" ] || fail "the boot partition is read-only: turn off the overlay file system in raspi-config"
    exec 9>"$root/run/$name-install.lock"
    flock --nonblock 9 || fail "another install is running"
}

in_block() { [ -f "$boot_config" ] && boot_lines inside | grep -F "$1" >/dev/null; }

# Either kind of speaker stays set up through later runs, until one names the other kind.
has_amplifier() { $speaker || { ! $usb_speaker && in_block "$amplifier"; }; }

has_usb_speaker() { $usb_speaker || { ! $speaker && grep -qsx "$usb_sound" "$modules"; }; }

has_speaker() { has_amplifier || has_usb_speaker; }

# Prints the lines of config.txt that are "inside" or "outside" our block. If an edit has removed the
# block's last line, nobody can tell where it ends, so what follows counts as outside and is kept.
boot_lines() {
    awk -v want="$1" -v start="$block_start" -v end="$block_end" '
        function emit(side) { if (side == want) printf "%s", held; held = "" }
        index($0, start) == 1 { emit("outside"); open = 1; next }
        index($0, end) == 1 { emit("inside"); open = 0; next }
        { held = held $0 "\n"; if (!open) emit("outside") }
        END { emit("outside") }' "$boot_config"
}

boot_block() {
    printf '%s\n' "$block_start" "[all]" "dtparam=i2c_arm=on,i2c_baudrate=400000"
    if $spi; then echo "$spi_bus"; fi
    if has_amplifier; then echo "$amplifier"; fi
    echo "$block_end"
}

boot_modules() {
    echo i2c-dev
    if $spi; then echo spidev; fi
    if has_usb_speaker; then echo "$usb_sound"; fi
}

# Packages with compiled code come from apt where it has a new enough version, because a Zero W has no compiler.
install_packages() {
    local package missing=() wanted=(python3-cbor2 python3-lgpio python3-pil python3-pip python3-spidev python3-venv)
    wanted+=(espeak-ng)  # even without a speaker, because a phone can be one
    if has_speaker; then wanted+=(alsa-utils); fi
    for package in "${wanted[@]}"; do
        [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    step "Installing system packages"
    export DEBIAN_FRONTEND=noninteractive
    run apt-get update -q
    run apt-get install -q -y --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}"
}

next_release() {
    local number=1
    while [ -e "$home/releases/$number" ]; do number=$((number + 1)); done
    echo "$home/releases/$number"
}

# pip builds in the source folder, so it gets a copy: the clone stays free of files owned by root.
build_release() {
    release=$(next_release)
    step "Building $release"
    run mkdir -p "$scratch/source"
    run cp -R "$clone"/{pyproject.toml,README.md,LICENSE,engine,firmware} "$scratch/source"
    run "$root/usr/bin/python3" -m venv --system-site-packages --without-pip "$release"
    run "$release/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --only-binary :all: --no-warn-conflicts --no-warn-script-location "$scratch/source[web]"
    # The service cannot write beside its code, so it would compile every module at every start.
    run "$release/bin/python" -I -m compileall -q "$release"/lib/python3*/site-packages/{engine,firmware}
    run "$release/bin/python" -I -c 'import firmware.commands.run'
}

add_user() {
    step "Setting up the $name user"
    run systemd-sysusers "$clone/systemd/$name.sysusers"
    run mkdir -p "$state"
    run chown -R "$name:" "$state"
}

# SPI follows the settings. A dry run has built nothing to read them with, so it borrows the installed Python.
choose_bus() {
    local python=$release/bin/python
    if $dry_run; then python=$home/current/bin/python; fi
    if $spi || [ ! -f "$settings" ]; then return; fi
    if [ -x "$python" ]; then
        spi=$(PYTHONPATH=$clone "$python" -B -s "$clone/systemd/needs_spi.py" "$settings" "$state")
    else
        echo "    turn on SPI too, if the settings name an SPI panel"
    fi
}

# I2C stays on beside SPI, so that going back to an I2C panel takes only the settings.
set_up_boot() {
    step "Turning on I2C at 400 kHz$($spi && echo ", and SPI")$(has_amplifier && echo ", and the amplifier")"
    write "$modules" <<<"$(boot_modules)"
    local text
    text=$([ ! -f "$boot_config" ] || boot_lines outside && boot_block)
    if [ -f "$boot_config" ] && [ "$text" = "$(<"$boot_config")" ]; then return; fi
    write "$boot_config" <<<"$text"
    reboot=true
}

render_speech() {
    has_speaker || return 0
    step "Rendering the speech clips"
    run runuser -u "$name" -- "$release/bin/$name" speech --out "$state/speech" ||
        warn "no clips were rendered, so espeak-ng speaks as the game goes, which is slower: run this again to retry"
}

back_up_for_rollback() {
    if [ -L "$home/current" ]; then previous=$(readlink "$home/current"); fi
    if systemctl is-active --quiet "$name" 2>/dev/null; then was_running=true; fi
    if [ -f "$unit" ]; then run cp "$unit" "$scratch/unit"; fi
    if [ -f "$rules" ]; then run cp "$rules" "$scratch/rules"; fi
    if [ -f "$modules" ]; then run cp "$modules" "$scratch/modules"; fi
    if [ -f "$settings" ]; then run cp "$settings" "$scratch/settings"; fi
    if [ -f "$boot_config" ]; then run cp "$boot_config" "$scratch/boot_config"; fi
}

write_settings() {
    local changes=()
    if $web; then changes+=(web.enabled=true 'web.host="0.0.0.0"'); fi
    if $spi; then changes+=('panel.interface="spi"' 'panel.driver?="ssd1309"'); fi
    if $speaker || $usb_speaker; then changes+=(speech.enabled=true); fi
    if $speaker; then changes+=('speech.device="plughw:CARD=MAX98357A"'); fi
    if $usb_speaker && in_block "$amplifier"; then changes+=('speech.device="default"'); fi
    if [ -f "$settings" ]; then step "Keeping $settings"; else
        step "Creating $settings"
        write "$settings" <"$clone/firmware/settings/template.toml"
    fi
    [ ${#changes[@]} -eq 0 ] || run "$release/bin/python" -I "$clone/systemd/edit_settings.py" "$settings" "${changes[@]}"
}

point_current_at() {
    run ln -sfn "$1" "$home/current.new"
    run mv -fT "$home/current.new" "$home/current"
}

switch_over() {
    step "Starting the new version"
    run sync # the release must be on the SD card before the link to it is
    switched=true
    point_current_at "$release"
    write "$unit" <"$clone/systemd/$name.service"
    write "$rules" <"$clone/systemd/$name.rules"
    run udevadm control --reload
    run udevadm trigger --settle --subsystem-match=gpio --subsystem-match=i2c-dev --subsystem-match=spidev
    run mkdir -p "${launcher%/*}"
    run ln -sfn "$home/current/bin/$name" "$launcher"
    run systemctl daemon-reload
    run systemctl enable --quiet "$name"
}

main_pid() { systemctl show --property MainPID --value "$name"; }

# True if the service says it is ready, and is still the same process a little later.
restart_and_check() {
    run systemctl restart "$name" || return
    if $dry_run; then return; fi
    local first
    first=$(main_pid)
    sleep "$settle_seconds"
    [ "$first" != 0 ] && [ "$(main_pid)" = "$first" ]
}

# The panel's bus appears only after a reboot. Until then, the new version has to start only if the old one was running.
start_service() {
    local bus=$root/dev/i2c-1
    if $spi; then bus=$root/dev/spidev0.0; fi
    [ -e "$bus" ] || reboot=true
    if [ ! -e "$bus" ] && ! $was_running; then
        run systemctl restart --no-block "$name"
    elif ! restart_and_check; then
        journalctl --unit "$name" --lines 15 --no-pager --output cat >&2 || true
        fail "the new version does not start: see its log above"
    fi
}

remove_other_releases() {
    local other
    for other in "$home"/releases/*; do
        if [ -e "$other" ] && [ "$other" != "$release" ]; then run rm -rf "$other"; fi
    done
}

put_back() {
    if [ -f "$scratch/$1" ] && ! cmp -s "$scratch/$1" "$2"; then write "$2" <"$scratch/$1"; fi
}

roll_back() {
    put_back settings "$settings"
    put_back boot_config "$boot_config"
    put_back modules "$modules"
    if $switched; then
        point_current_at "$previous"
        put_back unit "$unit"
        put_back rules "$rules"
        systemctl daemon-reload
        systemctl restart "$name" || warn "the old version does not start either: run sudo $name doctor"
    fi
}

# Runs on every way out, Ctrl-C and a dropped SSH connection included.
finish() {
    local status=$?
    set +e
    trap '' HUP INT TERM PIPE
    if [ "$status" -ne 0 ] && [ -n "$previous" ]; then
        roll_back
        rm -rf "$release"
        warn "the upgrade failed, and the old version stays in place"
    elif [ "$status" -ne 0 ] && ! $switched; then
        rm -rf "$release"
        warn "the install failed: correct the fault above and run this again"
    fi
    rm -rf "$scratch"
    sync
    exit "$status"
}

prepare_scratch() {
    scratch=$home/scratch # on the SD card, since /tmp may be a share of 512 MB of memory
    run rm -rf "$scratch"
    run mkdir -p "$scratch"
    if $dry_run; then return; fi
    export TMPDIR=$scratch
    trap finish EXIT
    trap 'exit 130' HUP INT TERM PIPE
}

install_box() {
    prepare_scratch
    back_up_for_rollback
    install_packages
    build_release
    add_user
    write_settings
    choose_bus
    set_up_boot
    switch_over
    start_service
    previous='' # from here on there is no going back
    remove_other_releases
    render_speech
}

remove_box() {
    step "Removing the service and the program"
    if [ -f "$unit" ]; then run systemctl disable --quiet --now "$name"; fi
    run rm -rf "$unit" "$rules" "$modules" "$launcher" "$home"
    run systemctl daemon-reload
    if [ -f "$boot_config" ] && grep -qF "$block_start" "$boot_config"; then
        write "$boot_config" <<<"$(boot_lines outside)"
    fi
    if [ -d "$state" ]; then run chown -R root: "$state"; fi
    if id "$name" &>/dev/null; then run userdel "$name"; fi
    run sync
}

print_outcome() {
    if $dry_run; then
        echo "That was a dry run: nothing was changed."
    elif $uninstall; then
        echo "Removed. The settings and saves are kept; to delete them too: sudo rm -r $settings $state"
    elif $reboot; then
        echo "Installed. Restart the Pi with sudo reboot, then check the wiring with sudo $name doctor"
    else
        echo "Installed and running. The settings are in $settings"
    fi
}

read_options "$@"
cd /
$dry_run || check_system
if $uninstall; then remove_box; else install_box; fi
print_outcome
