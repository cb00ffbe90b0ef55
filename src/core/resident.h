// Large buffers that are filled at once.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace orogen {

// Reserves, and asks for all the pages in one call: a fault for each would cost as much as parsing what it holds.
template <class T>
void reserve_resident(std::vector<T>& items, size_t count) {
  items.reserve(count);
#ifdef MADV_POPULATE_WRITE
  constexpr size_t page = 4096;
  if (count * sizeof(T) < 32 * page) return;
  char* const start = reinterpret_cast<char*>(items.data());
  const size_t before = reinterpret_cast<uintptr_t>(start) % page;
  madvise(start - before, before + count * sizeof(T), MADV_POPULATE_WRITE);
#endif
}

}  // namespace orogen
