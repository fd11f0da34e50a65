#!/bin/sh
# Starts the splash in an initramfs without systemd. It draws as soon as udev has loaded a display driver.
plymouthd --mode=boot --pid-file=/run/plymouth/pid
