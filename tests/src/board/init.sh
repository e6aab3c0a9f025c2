#!/usr/bin/busybox sh
# The virtual board's first and only start-up script.
/usr/bin/busybox --install -s
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir /dev/pts /dev/shm
mount -t devpts devpts /dev/pts
for folder in /dev/shm /run /tmp; do mount -t tmpfs tmpfs $folder; done
chmod 755 /run
mount -t tracefs tracefs /sys/kernel/tracing
mount -t cgroup2 cgroup2 /sys/fs/cgroup
chown user /home/user /home/user/.ssh /home/user/.ssh/authorized_keys
# Mainline's default, which boards have; Debian's own forbids users everything.
echo 2 >/proc/sys/kernel/perf_event_paranoid
# Emulated interrupts are slow, and the kernel would answer by lowering the sample rate for good.
echo 0 >/proc/sys/kernel/perf_cpu_time_max_percent
while read -r module; do insmod "/lib/modules/$module.ko"; done </etc/modules
hostname evk
ip link set lo up
ip link set eth0 up
ip addr add 10.0.2.15/24 dev eth0
dropbear -R
echo "The board is up."
# Stay, to reap orphans.
while true; do sleep 86400; done
