#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "platform/process.h"

namespace orogen {
namespace {

std::atomic<int> thread_limit = 0;

// One call of parallel_for. Its caller works on it too, so it ends even if no worker is free.
struct Loop {
  const std::function<void(size_t)>& work;
  const size_t count;
  const size_t threads;
  std::atomic<size_t> next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  int helpers = 0;  // Workers inside take_part(); guarded by the pool's mutex.

  [[nodiscard]] bool has_work() const { return next < count && !has_failed; }

  void take_part() {
    try {
      for (size_t first = next; first < count && !has_failed; first = next) {
        // Shares shrink towards the end: few turns at the counter, and yet all threads finish together.
        const size_t end = first + std::max<size_t>((count - first) / (8 * threads), 1);
        if (!next.compare_exchange_weak(first, end)) continue;
        for (size_t i = first; i < end && !has_failed; ++i) work(i);
      }
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  }
};

class Pool {
 public:
  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    for (; workers_ + 1 < loop.threads; ++workers_) std::thread([this, rank = workers_] { serve(rank); }).detach();
    loops_.push_back(&loop);
    lock.unlock();
    has_work_.notify_all();

    loop.take_part();

    lock.lock();
    std::erase(loops_, &loop);
    helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  }

 private:
  [[noreturn]] void serve(size_t rank) {
    std::unique_lock lock(mutex_);
    while (true) {
      // The oldest loop is the outermost, whose pieces are the largest.
      const auto found =
          std::ranges::find_if(loops_, [&](Loop* loop) { return rank + 1 < loop->threads && loop->has_work(); });
      if (found == loops_.end()) {
        has_work_.wait(lock);
        continue;
      }
      Loop& loop = **found;
      ++loop.helpers;
      lock.unlock();
      loop.take_part();
      lock.lock();
      if (--loop.helpers == 0) helper_left_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable helper_left_;
  std::vector<Loop*> loops_;
  size_t workers_ = 0;
};

// Never destroyed, since its workers sleep on it until the process ends. The child of a fork has none of them, and
// so gets a pool of its own.
Pool& pool() {
  struct Owned {
    int64_t process;
    Pool pool;
  };
  static std::atomic<Owned*> current = nullptr;
  Owned* known = current;
  if (known != nullptr && known->process == platform::process_id()) return known->pool;
  auto* const fresh = new Owned{platform::process_id(), {}};
  if (!current.compare_exchange_strong(known, fresh)) delete fresh;
  return current.load()->pool;
}

}  // namespace

void set_thread_limit(int threads) { thread_limit = threads; }

int thread_count() {
  static const int cores = platform::usable_cores();
  const int limit = thread_limit;
  return limit > 0 ? std::min(limit, cores) : cores;
}

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  const auto threads = static_cast<size_t>(thread_count());
  if (count < 2 || threads < 2) {
    for (size_t i = 0; i < count; ++i) work(i);
    return;
  }
  Loop loop{work, count, threads};
  pool().run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace orogen
