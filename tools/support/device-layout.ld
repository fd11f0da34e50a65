/* The kernel maps code in runs of pages. What most boots never run is kept together, so that it stays out of memory.
   A Swift function's section is named `.text.$e`, then the length and name of its module, then the rest of its name. */
SECTIONS {
  /* The compiler gives a function that it has merged from several the name of just one, so these may be anybody's. */
  .text.merged : { *(.text.*Tm) }
  .text.rare : {
    /* These are other commands, and features that a daemon uses only on request. */
    *(.text.$e15VitrineSnapshot* .text.$e13VitrineBundle* .text.$e14VitrineWayland*)
    *(.text.$e10VitrineCLI*Bench* .text.$e10VitrineCLI*ProgressLine* .text.$e13VitrineDaemon*StatusReport*)
    *(.text.$e13VitrineDaemon*Cover* .text.$e13VitrineDaemon7Network* .text.$e13VitrineDaemon6Sensor*)
    *(.text.$e11VitrineBoot*RAUC* .text.$e11VitrineBoot*SWUpdate* .text.$e11VitrineBoot*PsplashFIFO*)
    *(.text.$e11VitrineBoot*PromptPanel* .text.$e10VitrineKMS*Fbdev* .text.$e13VitrineSystem9FileWatch*)
    /* These are the readers of artwork. */
    *(.text.$e14VitrineArtwork*)
    /* This is HarfBuzz's reader of PostScript outlines. */
    *(.text._Z*CFF* .text._Z*cff*)
    /* A processor runs only one build of the kernels. */
    *(.text.*VitrineKernelsV3*)
    *(.text.*VitrineKernelsV4*)
  }
  /* Nothing throws or unwinds, and the tables would be 6% of the program. Debuggers follow frame pointers. */
  /DISCARD/ : { *(.eh_frame) }
} INSERT AFTER .text;
