// Height files as other programs write them.
#pragma once

#include <map>

#include "core/bytes.h"

namespace orogen::test {

// Smooth land from `low` to about `high`, northern row first. No flip or turn maps it onto itself.
inline std::vector<float> sample_hills(int width, int height, float low, float high) {
  std::vector<float> samples;
  for (int i = 0; i < width * height; ++i) {
    const float x = static_cast<float>(i % width) / static_cast<float>(width);
    const float y = static_cast<float>(i - i % width) / static_cast<float>(width * height);
    const float share = 0.25F + 0.25F * std::sin(7 * x + 3 * y) + 0.5F * x * x * y;
    samples.push_back(std::round(low + (high - low) * share));
  }
  return samples;
}

template <class T>
Bytes stored_as(std::span<const float> samples, bool big_endian = false) {
  Writer out;
  for (const float sample : samples) {
    auto bytes = std::bit_cast<std::array<uint8_t, sizeof(T)>>(static_cast<T>(sample));
    if (big_endian) std::ranges::reverse(bytes);
    out.array(bytes);
  }
  return out.take();
}

struct SampleTiff {
  int width = 0;
  int height = 0;
  Bytes samples;  // Of the one strip, unless `shorts` says otherwise.
  std::map<uint16_t, std::vector<uint16_t>> shorts;
  std::map<uint16_t, std::vector<double>> doubles;

  [[nodiscard]] Bytes bytes() const {
    auto all = shorts;
    const auto one = [](size_t value) { return std::vector{static_cast<uint16_t>(value)}; };
    all.insert({{256, one(width)}, {257, one(height)}, {262, one(1)}, {273, one(8)}, {279, one(samples.size())}});
    Writer out;
    out.tag("II*");
    out.zeros(5);
    out.bytes(samples);
    out.zeros(samples.size() % 2);
    std::map<uint16_t, std::array<uint32_t, 3>> fields;
    const auto add = [&](uint16_t tag, uint32_t type, const auto& values) {
      auto& field =
          fields[tag] = {tag | type << 16, static_cast<uint32_t>(values.size()), static_cast<uint32_t>(out.size())};
      if (type == 3 && values.size() <= 2) {
        field[2] = static_cast<uint32_t>(values[0]) | (values.size() > 1 ? static_cast<uint32_t>(values[1]) << 16 : 0);
      } else {
        out.array(values);
      }
    };
    for (const auto& [tag, values] : all) add(tag, 3, values);
    for (const auto& [tag, values] : doubles) add(tag, 12, values);
    out.patch(4, static_cast<uint32_t>(out.size()));
    out.u16(static_cast<uint16_t>(fields.size()));
    for (const auto& [tag, field] : fields) out.array(field);
    out.u32(0);
    return out.take();
  }
};

// Unpacked floats in the channel R, beside an alpha of 1.
inline Bytes sample_exr(int width, int height, std::span<const float> samples) {
  Writer out;
  out.array(std::array{20000630, 2});
  const auto attribute = [&](std::string_view name, std::string_view type, const auto& value) {
    out.c_string(name);
    out.c_string(type);
    out.u32(static_cast<uint32_t>(value.size() * sizeof(value[0])));
    out.array(value);
  };
  Writer channels;
  for (const char* name : {"A", "R"}) {
    channels.c_string(name);
    channels.array(std::array{2, 0, 1, 1});
  }
  channels.u8(0);
  attribute("channels", "chlist", channels.take());
  for (const char* name : {"compression", "lineOrder"}) attribute(name, name, Bytes(1));
  for (const char* name : {"dataWindow", "displayWindow"})
    attribute(name, "box2i", std::array{0, 5, width - 1, height + 4});
  for (const char* name : {"pixelAspectRatio", "screenWindowWidth"}) attribute(name, "float", std::array{1.0F});
  attribute("screenWindowCenter", "v2f", Bytes(8));
  out.u8(0);
  const size_t first = out.size() + size_t{8} * height;
  for (int y = 0; y < height; ++y) out.write(uint64_t{first + static_cast<size_t>(y) * (8 + 8 * width)});
  for (int y = 0; y < height; ++y) {
    out.array(std::array{y + 5, 8 * width});
    out.array(std::vector<float>(width, 1));
    out.array(samples.subspan(static_cast<size_t>(y) * width, width));
  }
  return out.take();
}

// The 16-bit big-endian samples 1, 2, 3 and 4, in a block that is stored.
inline Bytes sample_gzip() {
  return {0x1F, 0x8B, 8, 0, 0, 0, 0, 0,    0,    3,    1,    8, 0, 0xF7, 0xFF, 0,
          1,    0,    2, 0, 3, 0, 4, 0xFD, 0xFD, 0xBE, 0xBC, 8, 0, 0,    0};
}

}  // namespace orogen::test
