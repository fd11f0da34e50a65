// The highest x86-64 level that this processor and kernel support: 4 is AVX-512, 3 is AVX2. Others count as 1.
static inline int vitrine_processor_level(void) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  return __builtin_cpu_supports("x86-64-v4") ? 4 : __builtin_cpu_supports("x86-64-v3") ? 3 : 1;
#else
  return 1;
#endif
}
