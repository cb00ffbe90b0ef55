// WDT: which of a map's 64x64 tiles exist.
#pragma once

#include "core/bytes.h"
#include "games/wow/layout.h"

namespace orogen::wow {

struct Wdt {
  static constexpr uint32_t flag_single_building = 0x1;
  static constexpr uint32_t flag_colors = 0x2;
  static constexpr uint32_t flag_deep_alpha = 0x4;
  static constexpr uint32_t flag_height_blending = 0x80;

  uint32_t flags = 0;
  std::vector<TileId> tiles;  // Sorted.

  [[nodiscard]] bool has_deep_alpha() const { return (flags & (flag_deep_alpha | flag_height_blending)) != 0; }
};

Wdt read_wdt(ByteView bytes, std::string_view name);
Bytes write_wdt(const Wdt& wdt);
// Writes the flags and the tiles into a file that reads as a WDT, and leaves the rest of it.
void update_wdt(Bytes& bytes, const Wdt& wdt);

}  // namespace orogen::wow
