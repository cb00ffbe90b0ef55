// Work spread over the processor's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace orogen {

// Caps the workers of the whole process; 0 lifts the cap.
void set_thread_limit(int threads);
int thread_count();

// Calls work(0) .. work(count - 1) in any order and waits. The first exception is thrown here. Calls may nest, and a
// waiting caller never picks up unrelated work, so it may hold a lock.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

}  // namespace orogen
