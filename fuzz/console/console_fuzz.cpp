#include "console/console.h"
#include "core/text.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// Commands are split but not run, since they may write files.
void read_console_text(ByteView bytes) {
  const std::string text = decode_text(bytes);
  (void)code_points(printable(text));
  Settings settings;
  Report report;
  for (const auto& [typed, words] : split_commands(text)) {
    (void)Console::completions(words[0]);
    apply_setting(settings, fmt::format("{}", fmt::join(words, "=")), report);
  }
}

const Registration console_target({"console", read_console_text, [] {
                                     return std::vector<Bytes>{
                                         to_bytes("r_fog off; 'r_scale' 0,5\nr_water_overrides \"a;b\"")};
                                   }});

}  // namespace
}  // namespace orogen::fuzz
