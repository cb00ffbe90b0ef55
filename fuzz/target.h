// A fuzz target feeds bytes to one parser. The same targets serve libFuzzer (orogen-fuzz) and the test that cuts
// every seed short.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/bytes.h"

namespace orogen::fuzz {

struct Target {
  std::string name;
  // Must return or throw orogen::Error, whatever the bytes are.
  std::function<void(ByteView)> run;
  // Small valid inputs, made by the project's own writers. `run` must accept each.
  std::function<std::vector<Bytes>()> seeds;
};

inline std::vector<Target>& targets() {
  static std::vector<Target> all;
  return all;
}

// At namespace scope: const Registration w3e_target({"w3e", run, seeds});
struct Registration {
  explicit Registration(Target target) { targets().push_back(std::move(target)); }
};

}  // namespace orogen::fuzz
