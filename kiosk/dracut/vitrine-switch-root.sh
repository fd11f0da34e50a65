#!/bin/sh
# Moves the daemon into the real root, in an initramfs without systemd.
plymouth update-root-fs --new-root-dir="$NEWROOT" 2>/dev/null
