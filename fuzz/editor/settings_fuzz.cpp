#include "core/text.h"
#include "editor/preferences.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

void read_settings(ByteView bytes) {
  const Value stored = Value::from_json(decode_text(bytes), "settings.json");
  (void)stored.to_text();
  (void)Value::from_json(stored.to_json(true), "saved.json");
  Settings settings;
  Report report;
  editor::Preferences(stored).apply(settings, report);
}

std::vector<Bytes> sample_settings() {
  return {to_bytes(R"({"version": 1, // why
"variables": {"r_fog": 0, "r_scale": 0.5, "r_water_overrides": "a\u00e9\","}, "formulas": ["x", /* y */ ],})")};
}

const Registration settings_target({"settings", read_settings, sample_settings});

}  // namespace
}  // namespace orogen::fuzz
