# Finds or receives the agent, and runs it. Needs only what a small BusyBox has.
# The host sets: prefix, wanted (a folder, or nothing), sudo, arguments, version, and for each
# architecture a variable with the name and size of its agent, or nothing.
say() { echo; echo "$prefix$*"; }
# No exec: the shell reports a crash as a status, which ssh would blur with a lost link.
# An agent that was killed may have left an uploaded program behind.
run() { $sudo "$1" $arguments; ended=$?; [ $ended -le 128 ] || $sudo "$1" link tidy; exit $ended; }

# An image may have the agent of this very release installed.
installed() { type boardperf-agent && [ "$(boardperf-agent --version)" = "boardperf-agent $version" ]; }
if [ -z "$wanted" ] && installed >/dev/null 2>&1; then run boardperf-agent; fi

machine=$(uname -m)
case $machine in
# armv8l is what a 64-bit kernel tells a 32-bit userland.
aarch64 | arm64 | armv8l) set -- $aarch64 ;;
x86_64) set -- $x86_64 ;;
armv7l) set -- $armv7 ;;
*) set -- ;;
esac
name=$1 size=$2
if [ -z "$name" ]; then say "machine $machine"; read name size || exit; fi

if [ -n "$wanted" ]; then set -- "$wanted"; else
set -- /tmp /var/tmp /dev/shm "${XDG_RUNTIME_DIR:-/run}" "$HOME" /data /dev
fi
user=$(id -u)
# Only a folder of our own will do: another user could swap the agent in any other.
ours() { folder=$1/.boardperf-$user; [ -d "$folder" ] && [ ! -L "$folder" ] && [ -O "$folder" ]; }

for place; do
if ours "$place" && [ -x "$folder/$name" ] && [ -O "$folder/$name" ] && "$folder/probe" 2>/dev/null; then run "$folder/$name"; fi
done

# Proves that files here can run, and that there is room.
usable() {
chmod 700 "$folder" && echo "#!/bin/sh" >"$part" && chmod 700 "$part" && "$part" &&
mv "$part" "$folder/probe" && rm -f "$folder"/agent-* &&
dd if=/dev/zero of="$part" bs=4096 count=$((size / 4096 + 1)) && : >"$part"
}
for place; do
mkdir -m 700 "$place/.boardperf-$user" 2>/dev/null
ours "$place" || continue
part=$folder/part-$$
if ! usable 2>/dev/null; then rm -f "$part" 2>/dev/null; rmdir "$folder" 2>/dev/null; continue; fi

say "send $name"
have=0
while [ $have -lt $size ]; do
# Each read may be short, but these many never wait for bytes that will not come.
dd bs=4096 count=$(((size - have + 4095) / 4096)) >>"$part" 2>/dev/null || break
before=$have have=$(($(wc -c <"$part")))
[ $have -gt $before ] || break
done
if [ $have -eq $size ] && chmod 700 "$part" && mv "$part" "$folder/$name"; then run "$folder/$name"; fi
rm -f "$part"
break
done
say "nowhere $*"
