// Does to the active terminal what logind and `TTYReset=yes` do: text mode, and switches that ask nobody.
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <sys/ioctl.h>

int main(void) {
  int terminal = open("/dev/tty0", O_RDWR | O_NOCTTY);
  struct vt_mode automatic = {.mode = VT_AUTO};
  return ioctl(terminal, KDSETMODE, KD_TEXT) || ioctl(terminal, VT_SETMODE, &automatic);
}
