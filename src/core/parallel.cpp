#include "core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <vector>

namespace orogen {
namespace {

#ifdef OROGEN_PLAIN_THREADS

// ThreadSanitizer cannot see how the system's TBB orders its tasks, and would call every loop a race.
void spread(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto take_turns = [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
  };
  std::future<void> other = std::async(std::launch::async, take_turns);
  take_turns();
  other.get();
}

#else

void spread(size_t count, const std::function<void(size_t)>& work) {
  tbb::this_task_arena::isolate([&] {
    // A context of its own: a failure in an outer loop must not cut this one short without a word.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(size_t{0}, count, work, context);
  });
}

#endif

}  // namespace

void set_thread_limit(int threads) {
  static std::unique_ptr<tbb::global_control> limit;
  limit.reset();
  if (threads > 0) limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

int thread_count() {
  const size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(static_cast<int>(allowed), tbb::this_task_arena::max_concurrency());
}

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  if (count < 2 || thread_count() < 2) {
    for (size_t i = 0; i < count; ++i) work(i);
    return;
  }
  spread(count, work);
}

}  // namespace orogen
