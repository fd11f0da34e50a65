// This folder is compiled once for each instruction set; VitrineKernelsV3 and VitrineKernelsV4 are links to it. Use
// only pointers and integers here. Anything generic that is not inlined becomes a symbol shared with other modules,
// which could then run instructions that the processor lacks.
import VitrineKernels

/// The kernels as compiled in this module. Embedded Swift would otherwise compile them again in each caller.
@export(interface) @inline(never) package func kernelTable() -> KernelTable {
  KernelTable(
    blend: blend, copy: copy, store: store, shade: shade, sample: sample, blendColors: blendColors,
    recolor: recolor, shadeInside: shadeInside, insert: insert, extract: extract,
    coverBox: coverBox, coverWedge: coverWedge, coverCapsule: coverCapsule, addCoverage: addCoverage,
    takeTile: takeTile, resolve: resolve, filterColumns: filterColumns)
}
