// A weston module that gives the headless backend a keyboard and a mouse. It takes one command from each packet on
// standard input, and answers when that is done: `move X Y`, `button 0|1`, `key CODE`, and for every window `size W H`
// and `close`.

#include <libweston-desktop/libweston-desktop.h>
#include <libweston/libweston.h>
#include <linux/input-event-codes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// libweston exports these for its backends, but installs no header for them.
void weston_seat_init(struct weston_seat *, struct weston_compositor *, const char *name);
void weston_seat_init_pointer(struct weston_seat *);
int weston_seat_init_keyboard(struct weston_seat *, struct xkb_keymap *);
void notify_motion_absolute(struct weston_seat *, const struct timespec *, double x, double y);
void notify_button(struct weston_seat *, const struct timespec *, int32_t button, uint32_t state);
void notify_key(struct weston_seat *, const struct timespec *, uint32_t key, uint32_t state, uint32_t update);

static struct weston_seat seat;

static int obey(int input, uint32_t mask, void *data) {
  char line[64] = "";
  if (read(input, line, sizeof line - 1) <= 0) _exit(0);
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  int first, second;
  if (sscanf(line, "move %d %d", &first, &second) == 2) notify_motion_absolute(&seat, &now, first, second);
  if (sscanf(line, "button %d", &first) == 1) notify_button(&seat, &now, BTN_LEFT, first);
  if (sscanf(line, "key %d", &first) == 1) {
    notify_key(&seat, &now, first, WL_KEYBOARD_KEY_STATE_PRESSED, 0);
    notify_key(&seat, &now, first, WL_KEYBOARD_KEY_STATE_RELEASED, 0);
  }
  struct weston_view *view;
  wl_list_for_each(view, &seat.compositor->view_list, link) {
    if (!weston_surface_is_desktop_surface(view->surface)) continue;
    struct weston_desktop_surface *window = weston_surface_get_desktop_surface(view->surface);
    if (sscanf(line, "size %d %d", &first, &second) == 2) weston_desktop_surface_set_size(window, first, second);
    if (strcmp(line, "close") == 0) weston_desktop_surface_close(window);
  }
  return write(input, "ok", 2) < 0;
}

int wet_module_init(struct weston_compositor *compositor, int *count, char **arguments) {
  weston_seat_init(&seat, compositor, "test");
  weston_seat_init_pointer(&seat);
  weston_seat_init_keyboard(&seat, NULL);
  wl_event_loop_add_fd(wl_display_get_event_loop(compositor->wl_display), STDIN_FILENO, WL_EVENT_READABLE, obey, NULL);
  return 0;
}
