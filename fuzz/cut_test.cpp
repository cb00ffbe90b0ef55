// Runs every fuzz target without a fuzzer: on its seeds, on the seeds cut short, and on inputs that once failed.
#include "support/support.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// Any outcome but a return or an Error ends the test.
void run_tolerantly(const Target& target, ByteView bytes) {
  const Bytes exact(bytes.begin(), bytes.end());  // A copy, so that the sanitizer sees a read past the cut.
  test::error_of([&] { target.run(exact); });
}

TEST(FuzzTargets, AcceptTheirSeedsAndSurviveEveryCut) {
  for (const Target& target : targets()) {
    SCOPED_TRACE(target.name);
    const std::vector<Bytes> seeds = target.seeds();
    EXPECT_FALSE(seeds.empty());
    for (const Bytes& seed : seeds) {
      EXPECT_NO_THROW(target.run(seed));
      // Every length through the first 2 KiB, where the headers are, and 256 more spread over the rest.
      const size_t stride = seed.size() / 256 + 1;
      for (size_t length = 0; length < seed.size(); length += length < 2048 ? 1 : stride) {
        ASSERT_NO_THROW(run_tolerantly(target, ByteView(seed).first(length))) << "cut at " << length;
      }
    }
  }
}

TEST(FuzzTargets, SurviveInputsThatOnceFailed) {
  for (const Target& target : targets()) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(Path("fuzz/regressions") / target.name, absent)) {
      EXPECT_NO_THROW(run_tolerantly(target, read_file(entry.path()))) << entry.path();
    }
  }
}

}  // namespace
}  // namespace orogen::fuzz
