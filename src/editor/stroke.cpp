#include "editor/stroke.h"

#include "edit/step.h"
#include "editor/recipe.h"

namespace orogen::editor {
namespace {

// With this many soft dabs in a radius, their weights add up to that number everywhere along the middle of a stroke.
constexpr double dabs_per_radius = 4;

double stride_in_cells(ToolId tool, double radius) {
  const bool is_costly = tool == ToolId::erode || tool == ToolId::scatter;
  return std::max(radius / (is_costly ? 2 : dabs_per_radius), 0.125);
}

}  // namespace

Stroke::Stroke(ToolId tool, Brush brush, Ground ground, DVec2 start, Held held)
    : tool_(tool),
      brush_(std::move(brush)),
      ground_(std::move(ground)),
      held_(held),
      start_(ground_.probe(start)),
      start_height_(ground_.height(start) / ground_.cell()),
      seed_(hash(static_cast<int>(start.x / ground_.cell() * 16), static_cast<int>(start.y / ground_.cell() * 16), 1) %
            10'000),
      is_gradual_(has_strength(tool, ground_.map())),
      stride_(stride_in_cells(tool, brush_.radius) * ground_.cell()),
      end_(start),
      touched_(start) {
  touch(start);
}

void Stroke::extend(DVec2 to) {
  const double length = glm::distance(end_, to);
  if (length == 0) return;
  const double covered = since_touch_ + length;
  const auto strides = static_cast<int>(covered / stride_);
  for (int stride = 1; stride <= strides; ++stride)
    touch(glm::mix(end_, to, (stride * stride_ - since_touch_) / length));
  since_touch_ = covered - strides * stride_;
  end_ = to;
}

void Stroke::finish() {
  if (!is_gradual_ && since_touch_ > stride_ / 16) touch(end_);
}

void Stroke::touch(DVec2 place) {
  const std::string path = ground_.typed(place);
  steps_ += is_gradual_ ? dab(place) : sweep(place == touched_ ? path : ground_.typed(touched_) + "," + path);
  touched_ = place;
}

std::string Stroke::dab(DVec2 place) const {
  const double radius = brush_.radius;
  const std::string disc = fmt::format("at={} radius={}", ground_.typed(place), typed_number(radius));
  const std::string soft_disc = fmt::format("{} fade={}", disc, typed_number(radius));
  const auto partly = [&](std::string_view step, double share = 1) {
    return fmt::format("{} {} strength={}\n", step, disc, typed_number(brush_.strength * share));
  };
  // What is added must come to its own amount in one pass.
  if (!brush_.typed.empty() && tool_ == ToolId::raise)
    return fmt::format("{} {} strength={}\n", brush_.typed, soft_disc, typed_number(brush_.strength / dabs_per_radius));
  if (!brush_.typed.empty()) return partly(brush_.typed);

  const double rise = 0.7 * radius * brush_.strength / dabs_per_radius;  // A broader brush makes a higher hill.
  switch (tool_) {
    case ToolId::raise:
    case ToolId::lower:
      if ((tool_ == ToolId::lower) != held_.control)
        return fmt::format("raise {} {}\n", typed_number(-rise), soft_disc);
      return fmt::format("raise {} {}\n{}", typed_number(rise), soft_disc, dry_risen_sea(place));
    case ToolId::smooth: return partly(radius > 8 ? "smooth " + typed_number(radius / 4) : "smooth");
    case ToolId::flatten: return partly("height " + typed_number(start_height_)) + dry_risen_sea(place);
    case ToolId::noise: {
      const std::string width = fmt::format("{:.1f}", std::max(radius * 0.7, 3.0));
      return fmt::format("raise {}*fbm(x/{},y/{},3) {} seed={}\n", typed_number(rise / 3), width, width, soft_disc,
                         seed_);
    }
    case ToolId::erode: return partly("erode 0.6");
    case ToolId::formula: return partly("height " + formula_word(brush_.formula));
    case ToolId::tint:
      return partly(held_.control ? "tint 127,127,127" : fmt::format("tint {}", fmt::join(brush_.tint, ",")), 0.5);
    default: return partly("paint " + quoted_for_step(brush_.surface));
  }
}

// Where water is part of the mesh, it would rise with the ground. What comes out of it becomes land instead.
std::string Stroke::dry_risen_sea(DVec2 place) const {
  if (!ground_.map().is_mesh()) return {};
  for (int way = 0; way < 9; ++way) {
    const DVec2 aside = DVec2(glm::ivec2(way % 3, way / 3) - 1) * (0.7 * brush_.radius * ground_.cell());
    const std::optional<LiquidLevel> liquid = ground_.probe(place + aside).liquid;
    if (!liquid || liquid->kind != LiquidKind::ocean) continue;
    return fmt::format("water none at={} radius={} fade=0 where=z>{}\n", ground_.typed(place),
                       typed_number(brush_.radius), typed_number(liquid->height / ground_.cell() + 0.01));
  }
  return {};
}

std::string Stroke::sweep(const std::string& path) const {
  const auto along = [&](std::string_view step) {
    return fmt::format("{} at={} radius={} fade=0\n", step, path, typed_number(brush_.radius));
  };
  if (!brush_.typed.empty()) return along(brush_.typed);
  const std::string object = quoted_for_step(brush_.object);
  switch (tool_) {
    case ToolId::water: return held_.control ? along("water none") : water(path);
    case ToolId::cliff:
      return along(fmt::format("cliff {}", std::clamp(start_.level + (held_.control ? -1
                                                                      : held_.shift ? 0
                                                                                    : 1),
                                                      0, 14)));
    case ToolId::blight: return along(held_.control ? "blight off" : "blight on");
    case ToolId::hole: return along(held_.control ? "hole off" : "hole on");
    case ToolId::area: return along(fmt::format("area {}", brush_.area));
    case ToolId::scatter:
      if (held_.control) return along("remove " + object);
      return along("scatter " + object + (brush_.spacing > 0 ? " spacing=" + typed_number(brush_.spacing) : ""));
    default: return along("paint " + quoted_for_step(brush_.surface));
  }
}

std::string Stroke::water(const std::string& path) const {
  const bool is_mesh = ground_.map().is_mesh();
  const double radius = brush_.radius;
  const double depth = is_mesh ? 0.05 : std::clamp(radius / 5, 0.6, 4.0);
  // Water that is there is extended. New water lies just under its banks, or else just over the hollow that it fills.
  const double level =
      start_.liquid ? start_.liquid->height / ground_.cell() : start_height_ + (brush_.digs ? -0.2 : 0.5);
  const LiquidKind kind = start_.liquid ? start_.liquid->kind : brush_.liquid;
  const auto along = [&](const std::string& step, double reach, double fade) {
    return fmt::format("{} at={} radius={} fade={}\n", step, path, typed_number(reach), typed_number(fade));
  };
  std::string steps;
  if (brush_.digs && !is_mesh) {
    // Where the land falls away, the water would hang in the air.
    const double bank = std::max(radius / 2, 3.0);
    steps += along(fmt::format("height max(z,{}) where=depth<=0", typed_number(level + 0.2)), radius + 1 + bank, bank);
    steps += along("remove trees", radius, 0);
  }
  if (brush_.digs) steps += along(fmt::format("height min(z,{})", typed_number(level - depth)), radius, radius * 0.7);
  const std::string kind_word = kind == LiquidKind::water ? "" : fmt::format(" kind={}", to_string(kind));
  return steps + along("water " + typed_number(level) + kind_word, radius, 0);
}

}  // namespace orogen::editor
