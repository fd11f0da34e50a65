/* A plugin for QEMU's user mode, which counts the instructions that a program of one thread runs between two markers.
 *
 * A marker is an attempt to close a descriptor: -1001 starts a stretch, and -1002 stops it. -1003 appends a line to the
 * file `counts`, about the stretches since the last such line. It holds their number, and then ADDRESS:INSTRUCTIONS:RUNS
 * for each block of code that ran. Debian has no header for plugins, so the calls are declared here. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int qemu_plugin_version = 1;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_syscall_cb(uint64_t, void (*)(uint64_t, unsigned, int64_t, uint64_t));
void qemu_plugin_register_vcpu_tb_exec_inline(void *, int, void *, uint64_t);
size_t qemu_plugin_tb_n_insns(void *);
uint64_t qemu_plugin_tb_vaddr(void *);

enum { START = -1001, STOP = -1002, REPORT = -1003, ADD = 0, MAX_BLOCKS = 1 << 20 };

static struct Block { uint64_t address, length, runs, counted; } blocks[MAX_BLOCKS], *end = blocks;
static unsigned stretches;

static void add_block(uint64_t plugin, void *translation) {
    if (end == blocks + MAX_BLOCKS) abort();
    *end = (struct Block){qemu_plugin_tb_vaddr(translation), qemu_plugin_tb_n_insns(translation)};
    qemu_plugin_register_vcpu_tb_exec_inline(translation, ADD, &end++->runs, 1);
}

static void report(void) {
    FILE *file = fopen("counts", "a");
    fprintf(file, "%u", stretches);
    for (struct Block *block = blocks; block < end; block++) {
        if (block->counted) fprintf(file, " %lu:%lu:%lu", block->address, block->length, block->counted);
        block->counted = 0;
    }
    fputc('\n', file);
    fclose(file);
    stretches = 0;
}

/* The number of `close` depends on the processor, and no other call is given these arguments. */
static void watch_call(uint64_t plugin, unsigned processor, int64_t number, uint64_t argument) {
    switch ((int32_t)argument) {
    case START:
        for (struct Block *block = blocks; block < end; block++) block->runs = 0;
        break;
    case STOP:
        for (struct Block *block = blocks; block < end; block++) block->counted += block->runs;
        stretches++;
        break;
    case REPORT: report();
    }
}

int qemu_plugin_install(uint64_t plugin, void *info, int count, char **arguments) {
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, add_block);
    qemu_plugin_register_vcpu_syscall_cb(plugin, watch_call);
    return 0;
}
