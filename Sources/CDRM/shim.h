// libdrm, and the kernel's framebuffer and virtual terminal interfaces.
#pragma once

#include <linux/fb.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

// DRM_IOCTL_MODE_CLOSEFB came with Linux 6.8, after the oldest libdrm that we support. Its argument is an ID and padding.
static const unsigned long VITRINE_IOCTL_MODE_CLOSEFB = DRM_IOWR(0xD0, uint32_t[2]);
