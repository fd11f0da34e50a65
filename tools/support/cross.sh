# shellcheck shell=bash disable=SC2034,SC2154
# Sourced after common.sh, by the tools that compile or run code for a device's processor. The machine's own processor
# is treated like any other: its libraries come from a sysroot in the cache, whatever is installed.

toolchain=$(realpath "$(swift_resources)/../../bin")

# select_architecture ARCH: describes one of Debian's architectures, unpacking its libraries the first time.
#   sysroot        Debian's libraries and headers
#   libraries      the toolchain's Embedded libraries
#   swift_options  what `swift build` needs
#   cc             the command that compiles and links C
#   emulator       the command that runs a program, which is empty for this machine's processor
select_architecture() {
  local processor=() option
  arch=$1
  # For ARM the toolchain has Embedded libraries only for bare metal. With these options the calling convention is
  # Linux's, and the C library's headers can be used.
  case $arch in
    amd64)
      triple=x86_64-unknown-linux-gnu multiarch=x86_64-linux-gnu
      emulator=(qemu-x86_64 -cpu max)
      ;;
    arm64)
      triple=aarch64-none-none-elf multiarch=aarch64-linux-gnu
      # The Cortex-A53 has only the first version of the instruction set.
      emulator=(qemu-aarch64 -cpu cortex-a53)
      ;;
    armhf)
      triple=armv7-none-none-eabi multiarch=arm-linux-gnueabihf
      # The Cortex-A8 cannot divide, and has the first version of NEON.
      emulator=(qemu-arm -cpu cortex-a8)
      processor=(-march=armv7-a -mfloat-abi=hard -mfpu=neon -munaligned-access -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64)
      ;;
    *) fail "there is no architecture named '$arch'; choose amd64, arm64 or armhf" ;;
  esac
  libraries=$(embedded_libraries "$triple")
  [[ -d $libraries ]] || fail "this toolchain has no Embedded Swift for $arch; use swift build -c release"

  sysroot=$cache/sysroot-$arch-$(packages_of sysroot sysroot-headers | cksum | cut -d' ' -f1)
  make_once "$sysroot" unpack_sysroot
  # The loader for armhf asks whether a folder exists by a call that QEMU does not lead into the sysroot.
  emulator+=(-L "$sysroot" -E "LD_LIBRARY_PATH=$sysroot/lib/$multiarch:$sysroot/usr/lib/$multiarch")
  [[ $arch != "$(dpkg --print-architecture)" ]] || emulator=()

  local headers=("-isystem$sysroot/usr/include/"{"$multiarch",,libdrm,harfbuzz,freetype2,fribidi})
  swift_options=(-c release --triple "$triple")
  for option in -D__linux__ "--sysroot=$sysroot" "${headers[@]}" "${processor[@]}"; do
    swift_options+=(-Xcc "$option")
  done
  # A fused multiplication and addition rounds once where x86-64 rounds twice, which can move a pixel.
  cc=("$toolchain/clang" "--target=$multiarch" "--sysroot=$sysroot" "${processor[@]}" -ffp-contract=off)
}

# make_once FOLDER COMMAND...: unless the folder exists, runs the command in a scratch folder, where it makes `result`.
make_once() {
  mkdir -p "${1%/*}"
  (
    flock 9
    [[ -d $1 ]] && exit
    scratch=$(mktemp -d -p "$cache")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
    "${@:2}" >&2
    mv -T result "$1"
  ) 9>"$1.lock"
}

# Runs apt-get with its state in the current folder, so that the machine's own never hears of other architectures.
private_apt() {
  mkdir -p lists/partial archives/partial
  touch status
  apt-get -qq -o "APT::Architecture=$arch" -o "APT::Architectures=$arch" -o "APT::Sandbox::User=$(id -un)" \
    -o "Dir::State=$PWD" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD" -o Acquire::Languages=none "$@"
}

# shellcheck disable=SC2046 # Names of packages have no spaces.
unpack_sysroot() {
  local package link
  echo "Unpacking Debian's $arch libraries"
  private_apt update
  private_apt install --download-only --no-install-recommends -y $(packages_of sysroot)
  private_apt download $(packages_of sysroot-headers)
  mkdir -p result/control
  for package in archives/*.deb ./*.deb; do
    dpkg-deb -x "$package" result
    dpkg-deb -e "$package" "result/control/$(dpkg-deb -f "$package" Package)"
  done
  # Absolute links would lead to this machine's files.
  find result -type l -lname '/*' | while read -r link; do ln -sfnr "result$(readlink "$link")" "$link"; done
  # shellcheck disable=SC2016 # apt expands these.
  private_apt indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
    sort -u >result/sources.list
}

# Unpacks Debian's source of every library that is compiled here. It is the same for each architecture.
unpack_sources() {
  local name options=(-o "Dir::Etc::SourceList=$sysroot/sources.list" -o Dir::Etc::SourceParts=/dev/null)
  private_apt "${options[@]}" update
  mkdir result
  for name in $(packages_of source); do
    private_apt "${options[@]}" source --only-source "$name" >/dev/null
    mv "$name"-*/ "result/$name"
  done
}

# compile_library NAME
compile_library() {
  local source=$sources/$1 files
  echo "Compiling $1 for $arch"
  case $1 in
    # Debian's own build brings GLib, FreeType and Graphite with it: 3 MB of an initramfs that Vitrine never calls.
    harfbuzz) files=("$source/src/harfbuzz.cc" -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHAVE_PTHREAD) ;;
    # Each release of Debian has this under another name, so no package could depend on it.
    libunibreak) files=("$source"/src/linebreak{,data,def}.c) ;;
    # Debian has no archives of these.
    lcms2) files=("$source"/src/*.c "-I$source/include") ;;
    qrencode)
      files=("$source"/{qrencode,qrinput,bitstream,qrspec,rsecc,split,mask,mqrspec,mmask}.c -DSTATIC_IN_RELEASE=static
        -D{MAJOR,MINOR,MICRO}_VERSION=0 '-DVERSION=""' -DHAVE_STRDUP -DHAVE_LIBPTHREAD)
      ;;
  esac
  "${cc[@]}" -c -w -Oz -fPIE -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables -fvisibility=hidden \
    -DNDEBUG "${files[@]}"
  mkdir result
  "$toolchain/llvm-ar" rcs result/library.a ./*.o
}

# add_compiled_library NAME: adds an archive to `archives`, compiling it from Debian's source the first time.
add_compiled_library() {
  local folder
  sources=$cache/sources-$(packages_of source | cksum | cut -d' ' -f1)
  folder=$sysroot/compiled/$1-$( (declare -f compile_library && echo "${cc[*]}") | cksum | cut -d' ' -f1)
  make_once "$sources" unpack_sources
  make_once "$folder" compile_library "$1"
  archives+=("$folder/library.a")
}
