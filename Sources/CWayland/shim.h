// The layouts that libwayland-client's functions take, and the system calls round it that Swift cannot import.
// The library is loaded at run time, so building needs none of its files.
#pragma once

#include <pwd.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

struct wayland_message {
  const char *name;
  const char *signature;
  const void *argument_interfaces;
};

struct wayland_interface {
  const char *name;
  int version;
  int request_count;
  const struct wayland_message *requests;
  int event_count;
  const struct wayland_message *events;
};

struct wayland_array {
  size_t size;
  size_t capacity;
  const void *bytes;
};

union wayland_argument {
  int32_t number;
  const void *pointer;
};

// 3 is MFD_CLOEXEC | MFD_ALLOW_SEALING, whose names need _GNU_SOURCE.
static inline int vitrine_make_memory_file(void) { return syscall(SYS_memfd_create, "vitrine", 3); }

union vitrine_descriptor_message {
  struct cmsghdr header;
  char space[CMSG_SPACE(sizeof(int))];
};

static inline ssize_t vitrine_send_descriptor(int socket, int descriptor, int64_t number) {
  union vitrine_descriptor_message control = {
      .header = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
  memcpy(CMSG_DATA(&control.header), &descriptor, sizeof(int));
  struct iovec data = {&number, sizeof number};
  struct msghdr message = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = CMSG_LEN(sizeof(int))};
  return sendmsg(socket, &message, MSG_NOSIGNAL);
}

// There is room for exactly one descriptor, so the kernel drops any others. With none, `descriptor` is left as it is.
static inline ssize_t vitrine_receive_descriptor(int socket, int *descriptor, int64_t *number) {
  union vitrine_descriptor_message control = {0};
  struct iovec data = {number, sizeof *number};
  struct msghdr message = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = CMSG_LEN(sizeof(int))};
  ssize_t count = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
  if (control.header.cmsg_type == SCM_RIGHTS) memcpy(descriptor, CMSG_DATA(&control.header), sizeof(int));
  return count;
}
