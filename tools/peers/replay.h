/* Replays and times a drawing list from recorder.py. A driver includes this and defines the three functions below.
 * In the working folder it reads `ops` and `pixels`, and writes `frames` (raw frames 0, 60, 120, 239).
 * It prints the peer's version, then one line of 240 frame times (ms) for each pass.
 * With COUNT defined, it marks every 17th frame for count_plugin.c instead, and `frames` holds the last of those.
 *
 * The list is doubles: operation, argument count, arguments. Colours are 0xAARRGGBB, not premultiplied.
 *   FRAME                              ends the setup or a frame
 *   IMAGE id w h opaque offset         premultiplied pixels; offset -1 is a blank surface; id 0 is the screen
 *   TARGET id | CLIP x y w h | CLEAR   a clip replaces the one before it
 *   SOLID colour | PATTERN id          set the paint, as do the two gradients
 *   LINEAR key x0 y0 x1 y1 (at colour)...   equal keys (not -1) have equal stops and may share a colour table
 *   CONIC cx cy (at colour)...         clockwise from twelve o'clock
 *   RECT x y w h | RRECT x y w h r | PATH (MOVE x y | LINE x y | CURVE 3 points)...
 *   STROKE width (x y)...              round caps and joins
 *   BLIT id sx sy w h x y | SCALE id x y w h opacity
 *   BLEND screens                      1 has later BLITs use the blend mode screen, and 0 ends that
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { FRAME, IMAGE, TARGET, CLIP, CLEAR, SOLID, LINEAR, CONIC, PATTERN, RECT, RRECT, PATH, STROKE, BLIT, SCALE, BLEND };
enum { MOVE, LINE, CURVE };
enum { FRAMES = 240, MAX_IMAGES = 512, MAX_RAMPS = 16 };

static const char *start(void); /* returns the version */
static void add_image(int id, int w, int h, int opaque, uint32_t *pixels);
static void draw(int op, const double *a, int n);

static struct { int w, h; uint32_t *pixels; } bitmap[MAX_IMAGES];

static double now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static void *allocate(size_t size) { return memset(aligned_alloc(64, (size + 63) & ~63ul), 0, size); }

static void *load(const char *name) {
    FILE *f = fopen(name, "rb");
    if (!f) perror(name), exit(1);
    fseek(f, 0, SEEK_END);
    size_t size = ftell(f);
    rewind(f);
    void *data = allocate(size);
    if (fread(data, 1, size, f) != size) perror(name), exit(1);
    fclose(f);
    return data;
}

static const double *play(const double *p) {
    for (;;) {
        int op = p[0], n = p[1];
        draw(op, p + 2, n);
        p += 2 + n;
        if (op == FRAME) return p;
    }
}

static void time_frames(const double *first, FILE *out) {
    double began = now_ms(), ms[FRAMES];
    for (int pass = 0; pass < 15 && now_ms() - began < 800; pass++) {
        const double *p = first;
        for (int i = 0; i < FRAMES; i++) {
            double t = now_ms();
            p = play(p);
            ms[i] = now_ms() - t;
            if (pass == 0 && (i == 0 || i == 60 || i == 120 || i == 239)) fwrite(bitmap[0].pixels, 4, 1920 * 1080, out);
        }
        for (int i = 0; i < FRAMES; i++) printf("%.5f%c", ms[i], i < FRAMES - 1 ? ' ' : '\n');
    }
}

static const double *skip(const double *p) {
    while (p[0] != FRAME) p += 2 + (int)p[1];
    return p + 2;
}

/* Emulation is slow, so only the frame before a counted one is drawn as well. It fills the peer's caches. */
static void count_frames(const double *p, FILE *out) {
    enum { START = -1001, STOP = -1002, REPORT = -1003 };
    for (int i = 0; i < FRAMES; i++) {
        if (i % 17 == 8) close(START);
        p = i == 0 || i % 17 == 7 || i % 17 == 8 ? play(p) : skip(p);
        if (i % 17 == 8) close(STOP);
    }
    close(REPORT);
    fwrite(bitmap[0].pixels, 4, 1920 * 1080, out);
}

int main(void) {
    const double *p = load("ops");
    char *pixels = load("pixels");
    puts(start());
    for (; p[0] == IMAGE; p += 7) {
        int id = p[2], w = bitmap[id].w = p[3], h = bitmap[id].h = p[4];
        bitmap[id].pixels = p[6] < 0 ? allocate(4ul * w * h) : pixels + (size_t)p[6];
        add_image(id, w, h, p[5], bitmap[id].pixels);
    }
    draw(TARGET, (double[]){0}, 1);
    const double *first = play(p);
    FILE *out = fopen("frames", "wb");
#ifdef COUNT
    count_frames(first, out);
#else
    time_frames(first, out);
#endif
    return fclose(out);
}
