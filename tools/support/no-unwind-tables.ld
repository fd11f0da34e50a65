/* Nothing in the device binary throws or unwinds, and the tables would take 6% of it. Debuggers use frame pointers. */
SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;
