# shellcheck shell=bash
# Sourced by the tools. Progress goes to standard error, so that standard output holds only results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# Package.swift heeds the tools' other variables only where this names its own folder.
export VITRINE_CHECKOUT=$root
cache=${XDG_CACHE_HOME:-$HOME/.cache}/vitrine
# Debian leaves these off a user's PATH, and chroot, ldconfig and depmod are there.
PATH=$PATH:/usr/sbin:/sbin

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Prints the comment at the top of the running tool.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$root/tools/${0##*/}"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o DPkg::Use-Pty=0 "$@" >&2
}

# packages_of GROUP...: prints the packages in those groups of packages.txt.
packages_of() {
  awk -v groups=" $* " 'NF > 1 && index(groups, " " $1 " ") { print $2 }' "$root/tools/support/packages.txt"
}

# install_packages GROUP...: installs what is missing from those groups.
install_packages() {
  local package missing=()
  for package in $(packages_of "$@"); do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  command -v apt-get >/dev/null || fail "this is not Debian; install the equivalents of: ${missing[*]}"
  echo "Installing ${missing[*]}" >&2
  apt_get update
  apt_get install -y --no-install-recommends "${missing[@]}"
}

# Puts the Python tools of `$requirements` on the PATH, installing them into the cache the first time.
use_python_tools() {
  local requirements=${requirements:-$root/tools/support/requirements.txt} venv
  venv=$cache/python-$(cksum <"$requirements" | cut -d' ' -f1)
  mkdir -p "$cache"
  (
    flock 9
    [[ -e $venv/complete ]] && exit
    /usr/bin/python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet -r "$requirements" >&2
    touch "$venv/complete"
  ) 9>"$venv.lock"
  PATH=$venv/bin:$PATH
}

# Prints the toolchain's lib/swift folder.
swift_resources() {
  swift -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p'
}

# embedded_libraries TRIPLE: prints the toolchain's folder of Embedded Swift libraries.
embedded_libraries() {
  echo "$(swift_resources)/embedded/$1"
}

command -v swift >/dev/null || fail "swift is not on the PATH; install Swift 6.3 from https://www.swift.org/install/"
