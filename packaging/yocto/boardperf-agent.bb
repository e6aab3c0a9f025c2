SUMMARY = "The part of the boardperf profiler that runs on the board"
DESCRIPTION = "Installs the static agent of a boardperf release, for images on which \
boardperf cannot or may not upload it."
LICENSE = "MIT | Apache-2.0"
LIC_FILES_CHKSUM = "file://${COMMON_LICENSE_DIR}/MIT;md5=0835ade698e0bcf8506ecda2f7b4f302 \
                    file://${COMMON_LICENSE_DIR}/Apache-2.0;md5=89aea4e17d99a7cacdbeed46a0096b10"
PV = "0.1.0"

# Copy boardperf-agent-ARCH from target/dist/ into files/ beside this recipe.
AGENT_ARCH:aarch64 = "aarch64"
AGENT_ARCH:arm = "armv7"
AGENT_ARCH:x86-64 = "x86_64"
COMPATIBLE_HOST = "(aarch64|arm|x86_64).*-linux.*"
SRC_URI = "file://boardperf-agent-${AGENT_ARCH}"

# Releases before Styhead have no UNPACKDIR.
S = "${@d.getVar('UNPACKDIR') or d.getVar('WORKDIR')}"

do_configure[noexec] = "1"
do_compile[noexec] = "1"

do_install() {
    install -D -m 0755 ${S}/boardperf-agent-${AGENT_ARCH} ${D}${bindir}/boardperf-agent
}

INHIBIT_DEFAULT_DEPS = "1"
INSANE_SKIP:${PN} = "already-stripped ldflags"
