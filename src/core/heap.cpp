#include "core/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace orogen {

void prefer_large_pages() {
#ifdef __GLIBC__
  constexpr int reserve = 512 << 20;  // Address space, which costs nothing until it is touched.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that glibc allows.
  mallopt(M_TRIM_THRESHOLD, 2 * reserve);
  mallopt(M_TOP_PAD, reserve);
  char* start = static_cast<char*>(sbrk(0));
  void* volatile growth = std::malloc(size_t{16} << 20);  // More than the heap has, so that it grows by the reserve.
  std::free(growth);
  mallopt(M_TOP_PAD, 16 << 20);
  start -= reinterpret_cast<uintptr_t>(start) % sysconf(_SC_PAGESIZE);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
#endif
}

}  // namespace orogen
