/* The compiler takes these functions to return their argument, and on arm64 goes on with the result in its place.
   Embedded Swift's own clear the argument's tag bits, which ruins a short string. See Tests/Embedded/StringRetain.swift. */

void *__real_swift_bridgeObjectRetain(void *object);
void *__real_swift_bridgeObjectRetain_n(void *object, unsigned count);

void *__wrap_swift_bridgeObjectRetain(void *object) {
  __real_swift_bridgeObjectRetain(object);
  return object;
}

void *__wrap_swift_bridgeObjectRetain_n(void *object, unsigned count) {
  __real_swift_bridgeObjectRetain_n(object, count);
  return object;
}
