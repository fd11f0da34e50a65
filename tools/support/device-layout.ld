SECTIONS {
  /* The kernel maps code in runs of pages. What a boot does not run is kept together, so that it is never resident. */
  .text.elsewhere : {
    *(.text.*VitrineSnapshot* .text.*VitrineBundle* .text.*VitrineWayland*)
    *(.text.*VitrineKernelsV3*)
    *(.text.*VitrineKernelsV4*)
  }
  /* Nothing throws or unwinds, and the tables would be 6% of the program. Debuggers follow frame pointers. */
  /DISCARD/ : { *(.eh_frame) }
} INSERT AFTER .text;
