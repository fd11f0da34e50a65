# Reads `objdump -d --no-show-raw-insn`, and prints each function outside the AVX2 and AVX-512 kernels that uses
# instructions which the first x86-64 processors lack.
/^0.*>:$/ { name = $2 }
/\t(v[a-z0-9]+ .*%[xyz]mm|(andn|bzhi|bextr|blsr|blsi|lzcnt|mulx|rorx|s[ah][lr]x|movbe) )/ {
  # In an extension of a type from VitrineKernels, the module's name is shortened to `0aB2V3`.
  if (name !~ /(Kernels|0aB2)V[34]/ && !seen[name]++) print name
}
