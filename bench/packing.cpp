// How packing an archive grows with its files, and what a start costs.
#include <random>

#include "core/output.h"
#include "harness.h"

namespace orogen::bench {
namespace {

// Files that pack to about half their size.
Path folder_to_pack(int count, size_t size) {
  Path folder = scratch() / fmt::format("pack-{}-{}", count, size);
  std::minstd_rand chance(count);
  Bytes bytes(size);
  for (int i = 0; i < count; ++i) {
    for (uint8_t& byte : bytes) byte = chance() >> 8 & 15;
    write_file(folder / fmt::format("{}/{}.bin", i % 50, i), bytes);
  }
  return folder;
}

void measure_packing() {
  for (const auto& [count, size] : {std::pair(3000, 1000), {30, 1'000'000}}) {
    const std::array folders{folder_to_pack(count, size), folder_to_pack(10 * count, size)};
    for (const std::string ending : {"mpq", "pk3"}) {
      const auto pack = [&](const Path& folder) {
        return run_orogen({"archive", "pack", folder, "-o", (scratch() / "packed.").string() + ending});
      };
      const Cost few = pack(folders[0]);
      const Cost many = pack(folders[1]);
      figure(fmt::format("Pack {} files of {} kB as .{}", 10 * count, size / 1000, ending), many.cpu_seconds, "s");
      at_most("... against a tenth of them: time", many.cpu_seconds / few.cpu_seconds, 12, "x");
      figure("... peak memory", many.peak_mib, "MiB");
      figure("... peak memory for a tenth", few.peak_mib, "MiB");
    }
    for (const Path& folder : folders) std::filesystem::remove_all(folder);
  }
  constexpr int starts = 100;
  double seconds = 0;
  for (int i = 0; i < starts; ++i) seconds += run_orogen({"--version"}).cpu_seconds;
  figure("Start the program and end it", seconds / starts * 1000, "ms");
}

const Registration packing_benchmark("packing", measure_packing);

}  // namespace
}  // namespace orogen::bench
