#include "core/parallel.h"

#include <gtest/gtest.h>

#include <latch>
#include <thread>

namespace orogen {
namespace {

TEST(ParallelLoops, DoEachIndexOnceEvenWhenNested) {
  for (const size_t count : {0, 1, 2, 17, 1000}) {
    std::vector<std::atomic<int>> visits(count * 33);
    parallel_for(count, [&](size_t outer) { parallel_for(33, [&](size_t inner) { ++visits[outer * 33 + inner]; }); });
    EXPECT_TRUE(std::ranges::all_of(visits, [](const std::atomic<int>& times) { return times == 1; })) << count;
  }
}

TEST(ParallelLoops, UseAnotherThreadAndPassOnItsFailure) {
  if (thread_count() < 2) GTEST_SKIP() << "one core";
  const std::thread::id caller = std::this_thread::get_id();
  std::latch both_started(2);
  const auto fail_elsewhere = [&](size_t) {
    both_started.arrive_and_wait();
    if (std::this_thread::get_id() != caller) throw std::range_error("from the worker");
  };
  EXPECT_THROW(parallel_for(2, fail_elsewhere), std::range_error);
}

TEST(ParallelLoops, StayOnTheCallerUnderALimitOfOne) {
  set_thread_limit(1);
  std::set<std::thread::id> seen;
  parallel_for(500, [&](size_t) { seen.insert(std::this_thread::get_id()); });
  set_thread_limit(0);
  EXPECT_EQ(seen, std::set{std::this_thread::get_id()});
}

}  // namespace
}  // namespace orogen
