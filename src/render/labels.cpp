#include "render/labels.h"

#include <stb_truetype.h>

#include "core/text.h"
#include "render/built_in_files.h"

namespace orogen {
namespace {

const stbtt_fontinfo& label_font() {
  static const stbtt_fontinfo font = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(interface_font().data()), 0);
    return info;
  }();
  return font;
}

// Calls `each` with every letter and its distance from the start in pixels, and returns the whole width.
template <class Each>
float walk_letters(std::string_view text, float size, const Each& each) {
  const float scale = stbtt_ScaleForPixelHeight(&label_font(), size);
  float x = 0;
  for (const char32_t letter : code_points(text)) {
    each(static_cast<int>(letter), x, scale);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&label_font(), static_cast<int>(letter), &advance, nullptr);
    x += advance * scale;
  }
  return x;
}

void draw_letter(Image& picture, int letter, Vec2 pen, float scale, bool halo) {
  constexpr int padding = 3;       // Pixels of distance field around the letter.
  constexpr float per_pixel = 40;  // Of the field, whose outline is at 128.
  glm::ivec2 size(0);
  glm::ivec2 offset(0);
  unsigned char* field = stbtt_GetCodepointSDF(&label_font(), scale, letter, padding, 128, per_pixel, &size.x, &size.y,
                                               &offset.x, &offset.y);
  if (field == nullptr) return;
  const glm::ivec2 origin = glm::ivec2(glm::round(pen)) + offset;
  const Vec4 ink = halo ? Vec4(0.07F, 0.06F, 0.05F, 1) : Vec4(1, 0.98F, 0.92F, 1);
  for (int y = std::max(0, -origin.y); y < std::min(size.y, picture.height - origin.y); ++y) {
    for (int x = std::max(0, -origin.x); x < std::min(size.x, picture.width - origin.x); ++x) {
      const float inside = static_cast<float>(field[y * size.x + x] - 128) / per_pixel;
      const float cover = halo ? smoothstep(-2.4F, -0.6F, inside) * 0.8F : saturate(inside + 0.65F);
      Rgba& pixel = picture.at(origin.x + x, origin.y + y);
      pixel = to_rgba(glm::mix(to_color(pixel), ink, cover));
    }
  }
  stbtt_FreeSDF(field, nullptr);
}

}  // namespace

std::vector<Label> lay_out_labels(std::span<const Place> places, const Camera& camera, glm::ivec2 picture_size) {
  const Vec2 size(picture_size);
  const Mat4 clip_from_world = projection_matrix(camera, size.x / size.y, 1, 2) * view_matrix(camera);
  const float zoom = std::clamp(std::sqrt(size.y / 720), 0.9F, 3.0F);
  std::vector<Label> labels;
  std::vector<Vec4> taken;
  for (int rank = 3; rank > 0; --rank) {
    for (const Place& place : places) {
      const Vec4 clip = clip_from_world * Vec4(place.position, 1);
      if (std::min(place.label_rank, 3) != rank || clip.w <= 0) continue;
      const float height = static_cast<float>(9 + 3 * rank) * zoom;
      const float width = walk_letters(place.name, height, [](int, float, float) {});
      const Vec2 corner = (Vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * size + Vec2(-width / 2, height * 0.3F);
      const Vec4 box(corner - 2.0F, corner + Vec2(width, height) + 2.0F);
      // A lesser place is named only where there is room to spare, so that the names never crowd out the land.
      const float room = std::array{58.0F, 34.0F, 3.0F}[rank - 1] * zoom;
      const auto overlaps = [&](const Vec4& other) {
        return box.x - room < other.z && other.x < box.z + room && box.y - room < other.w && other.y < box.w + room;
      };
      if (!(box.x >= 0 && box.y >= 0 && box.z <= size.x && box.w <= size.y) || std::ranges::any_of(taken, overlaps))
        continue;
      taken.push_back(box);
      labels.push_back({&place, corner, height});
    }
  }
  return labels;
}

void draw_labels(Image& picture, std::span<const Label> labels) {
  for (const bool halo : {true, false}) {
    for (const Label& label : labels) {
      walk_letters(label.place->name, label.size, [&](int letter, float x, float scale) {
        draw_letter(picture, letter, label.corner + Vec2(x, label.size * 0.8F), scale, halo);
      });
    }
  }
}

}  // namespace orogen
