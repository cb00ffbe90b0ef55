// orogen-fuzz                       lists the targets
// orogen-fuzz --target=NAME FOLDER  writes the target's seeds to FOLDER and fuzzes it; libFuzzer's flags may follow
#include <fmt/format.h>

#include <cstdlib>

#include "core/files.h"
#include "core/output.h"
#include "orogen/error.h"
#include "target.h"

namespace {
const orogen::fuzz::Target* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  const std::vector<std::string> arguments(*words + 1, *words + *count);
  for (const orogen::fuzz::Target& target : orogen::fuzz::targets()) {
    if (arguments.empty()) fmt::print("{}\n", target.name);
    if (arguments.size() >= 2 && arguments[0] == "--target=" + target.name) chosen = &target;
  }
  if (chosen == nullptr) std::exit(arguments.empty() ? 0 : 2);
  if (std::filesystem::is_directory(arguments[1])) {
    int number = 0;
    for (const orogen::Bytes& seed : chosen->seeds()) {
      orogen::write_file(orogen::Path(arguments[1]) / fmt::format("seed-{}", ++number), seed);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    chosen->run({data, size});
  } catch (const orogen::Error&) {
    return 0;  // A refusal is the right answer to bad input.
  }
  return 0;
}
