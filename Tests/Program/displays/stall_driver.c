// Preloaded into a program, this makes each DRM ioctl wait for as long as /tmp/stall exists, as a stuck driver would.
#include <sys/syscall.h>
#include <unistd.h>

int ioctl(int file, unsigned long request, void *argument) {
  const unsigned long drm_type = 'd';
  while ((request >> 8 & 255) == drm_type && access("/tmp/stall", F_OK) == 0) {
    symlink("yes", "/tmp/stalled");
    usleep(20000);
  }
  return syscall(SYS_ioctl, file, request, argument);
}
