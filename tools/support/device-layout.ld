SECTIONS {
  /* The kernel maps code in runs of pages. What most boots never run is kept together, so that it stays out of memory. */
  .text.rare : {
    /* These are other commands, and features that a daemon uses only on request. */
    *(.text.*VitrineSnapshot* .text.*VitrineBundle* .text.*BenchReport* .text.*ProgressLine* .text.*StatusReport*)
    *(.text.*VitrineWayland* .text.*Fbdev* .text.*PsplashFIFO* .text.*FileWatch* .text.*PromptPanel*)
    *(.text.*VitrineDaemon7Network* .text.*VitrineDaemon6Sensor*)
    *(.text.*VitrineDaemon5Cover* .text.*UpdateFollower* .text.*RAUC* .text.*Rauc* .text.*SWUpdate* .text.*BMP*)
    /* These are HarfBuzz's readers of PostScript outlines and of Apple's tables. */
    *(.text._Z*CFF* .text._Z*cff* .text._Z*AAT*)
    /* A processor runs only one build of the kernels. */
    *(.text.*VitrineKernelsV3*)
    *(.text.*VitrineKernelsV4*)
  }
  /* Nothing throws or unwinds, and the tables would be 6% of the program. Debuggers follow frame pointers. */
  /DISCARD/ : { *(.eh_frame) }
} INSERT AFTER .text;
