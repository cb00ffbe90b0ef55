// Counts this program's allocations, so that a test can show that a frame makes none.
#include <cstdlib>
#include <new>

#include "render/drawing.h"

namespace {
thread_local size_t allocation_count = 0;
}

size_t orogen::test::allocations() { return allocation_count; }

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

#ifndef SANITIZED  // The sanitizer needs its own operators, so nothing is counted under it.
void* operator new(size_t size) {
  ++allocation_count;
  if (void* block = std::malloc(size)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }
#endif
