#include "core/text.h"
#include "scene/water/looks.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

void read_water_overrides(ByteView bytes) {
  Report report;
  const water::Overrides overrides(decode_text(bytes), "water.txt", report);
  [[maybe_unused]] const auto look = overrides.look({.name = "a/pool"});
}

std::vector<Bytes> sample_water_overrides() {
  return {to_bytes("version 1\na/pool include kind=slime profile=deep # murky\n\"b c\" exclude\n")};
}

const Registration water_overrides_target({"water_overrides", read_water_overrides, sample_water_overrides});

}  // namespace
}  // namespace orogen::fuzz
