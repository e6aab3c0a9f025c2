################################################################################
#
# boardperf-agent
#
################################################################################

BOARDPERF_AGENT_VERSION = 0.1.0
BOARDPERF_AGENT_SOURCE =
BOARDPERF_AGENT_LICENSE = MIT or Apache-2.0
BOARDPERF_AGENT_ARCH = $(if $(BR2_arm),armv7,$(ARCH))
BOARDPERF_AGENT_FILE = $(call qstrip,$(BR2_PACKAGE_BOARDPERF_AGENT_FOLDER))/boardperf-agent-$(BOARDPERF_AGENT_ARCH)

# The agent is static, so it suits glibc, musl and uClibc images alike.
define BOARDPERF_AGENT_INSTALL_TARGET_CMDS
	$(INSTALL) -D -m 0755 $(BOARDPERF_AGENT_FILE) $(TARGET_DIR)/usr/bin/boardperf-agent
endef

# packaging/kernel.cfg has the options for tracepoints, cgroups and DDR bandwidth.
define BOARDPERF_AGENT_LINUX_CONFIG_FIXUPS
	$(call KCONFIG_ENABLE_OPT,CONFIG_PERF_EVENTS)
	$(call KCONFIG_ENABLE_OPT,CONFIG_HIGH_RES_TIMERS)
	$(call KCONFIG_ENABLE_OPT,CONFIG_KALLSYMS)
endef

$(eval $(generic-package))
