#include "games/q3/create/map_text.h"

#include <fmt/format.h>

namespace orogen::q3 {

void BrushText::add_side(WholePoint a, WholePoint b, WholePoint c, std::string_view shader, Kind kind) {
  constexpr int detail_flag = 0x8000000;
  for (const WholePoint point : {a, c, b})
    fmt::format_to(std::back_inserter(text_), "( {} {} {} ) ", point.x, point.y, point.z);
  fmt::format_to(std::back_inserter(text_), "{} 0 0 0 0.5 0.5 {} 0 0\n", shader,
                 kind == Kind::detail ? detail_flag : 0);
}

void BrushText::add_column(std::span<const WholePoint> top, int bottom, std::string_view top_shader,
                           std::string_view other_shader, Kind kind) {
  const auto under = [&](WholePoint point) { return WholePoint(point.x, point.y, bottom); };
  text_ += fmt::format("// brush {}\n{{\n", count_++);
  add_side(top[0], top[1], top[2], top_shader, kind);
  add_side(under(top[0]), under(top[2]), under(top[1]), other_shader, kind);
  for (size_t i = 0; i < top.size(); ++i)
    add_side(top[i], under(top[i]), under(top[(i + 1) % top.size()]), other_shader, kind);
  text_ += "}\n";
}

void BrushText::add_box(WholePoint low, WholePoint high, int shown, std::string_view shown_shader,
                        std::string_view other_shader, Kind kind) {
  text_ += fmt::format("// brush {}\n{{\n", count_++);
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const bool is_high = side % 2 == 1;
    WholePoint corner = low;
    if (is_high) corner[axis] = high[axis];
    const auto along = [&](int turn) {
      WholePoint point = corner;
      point[(axis + turn) % 3] = high[(axis + turn) % 3];
      return point;
    };
    add_side(corner, along(is_high ? 1 : 2), along(is_high ? 2 : 1), side == shown ? shown_shader : other_shader, kind);
  }
  text_ += "}\n";
}

std::string BrushText::within(const Entity& entity) const {
  std::string text = write_entities({&entity, 1});
  return text.insert(text.rfind('}'), text_);
}

}  // namespace orogen::q3
