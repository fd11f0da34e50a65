#!/bin/bash
# dracut's module for Vitrine. dracut sources this file and sets the variables.
# shellcheck disable=SC2154

check() {
  [[ -z $mount_needs ]] && require_binaries vitrine
}

depends() {
  echo drm
}

install() {
  /usr/share/vitrine/populate-initramfs "$initdir" || return
  inst_hook emergency 50 "$moddir/vitrine-quit.sh"
  if dracut_module_included systemd; then
    inst_multiple systemd-tty-ask-password-agent \
      "$systemdsystemunitdir"/{plymouth-start,vitrine-{start,ask-password,switch-root}}.service \
      "$systemdsystemunitdir"/{sysinit,initrd-switch-root}.target.wants/vitrine-*.service
  else
    inst_hook pre-trigger 10 "$moddir/vitrine-start.sh"
    inst_hook pre-pivot 90 "$moddir/vitrine-switch-root.sh"
  fi
}
