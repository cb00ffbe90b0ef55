#include "games/wow/formats/alpha.h"

#include <algorithm>

namespace orogen::wow {

void decode_run_length_alpha(ByteView bytes, AlphaMap& map) {
  // Runs are short, so each is written as whole blocks of 16 and the next one overwrites the excess.
  constexpr size_t block = 16;
  constexpr size_t longest_run = 128;
  std::array<uint8_t, alpha_texels + longest_run> texels;
  size_t in = 0;
  size_t out = 0;
  while (out < alpha_texels && in + 1 < bytes.size()) {
    const uint8_t control = bytes[in++];
    size_t count = control & 0x7F;
    if ((control & 0x80) != 0) {
      for (size_t i = 0; i < count; i += block) std::memset(&texels[out + i], bytes[in], block);
      ++in;
    } else if (in + longest_run <= bytes.size()) {
      for (size_t i = 0; i < count; i += block) std::memcpy(&texels[out + i], &bytes[in + i], block);
      in += count;
    } else {
      count = std::min(count, bytes.size() - in);
      std::memcpy(&texels[out], &bytes[in], count);
      in += count;
    }
    out += count;
  }
  decode_8_bit_alpha(std::span(texels).first(out), map);
}

void decode_8_bit_alpha(ByteView bytes, AlphaMap& map) {
  std::fill(std::copy_n(bytes.begin(), std::min(bytes.size(), map.size()), map.begin()), map.end(), 0);
}

void decode_4_bit_alpha(ByteView bytes, AlphaMap& map) {
  std::array<uint8_t, alpha_texels / 2> pairs{};
  std::copy_n(bytes.begin(), std::min(bytes.size(), pairs.size()), pairs.begin());
  for (size_t i = 0; i < pairs.size(); ++i) {
    map[2 * i] = static_cast<uint8_t>((pairs[i] & 15) * 17);
    map[2 * i + 1] = static_cast<uint8_t>((pairs[i] >> 4) * 17);
  }
}

void repeat_last_texels(AlphaMap& map) {
  for (int end = alpha_side; end <= alpha_texels; end += alpha_side) map[end - 1] = map[end - 2];
  std::copy_n(map.end() - 2 * alpha_side, alpha_side, map.end() - alpha_side);
}

void opacities_to_weights(std::span<AlphaMap> maps) {
  if (maps.size() < 2) return;
  AlphaMap uncovered;
  uncovered.fill(255);
  for (size_t layer = maps.size(); layer-- > 0;) {
    AlphaMap& map = maps[layer];
    for (int i = 0; i < alpha_texels; ++i) {
      map[i] = static_cast<uint8_t>(static_cast<uint16_t>(map[i] * uncovered[i] + 127) / 255);
      uncovered[i] -= map[i];
    }
  }
}

void weights_to_opacities(std::span<AlphaMap> maps) {
  for (int i = 0; i < alpha_texels; ++i) {
    int uncovered = 255;
    for (size_t layer = maps.size(); layer-- > 0;) {
      uint8_t& value = maps[layer][i];
      const int step = uncovered == 0 ? 0 : std::min((30 * value + uncovered) / (2 * uncovered), 15);
      value = static_cast<uint8_t>(step * 17);
      uncovered -= (value * uncovered + 127) / 255;
    }
  }
}

Bytes encode_4_bit_alpha(const AlphaMap& map) {
  Bytes pairs(alpha_texels / 2);
  for (size_t i = 0; i < pairs.size(); ++i) pairs[i] = static_cast<uint8_t>(map[2 * i] / 17 | map[2 * i + 1] / 17 << 4);
  return pairs;
}

Bytes encode_run_length_alpha(const AlphaMap& map) {
  constexpr int shortest_run = 3;  // A shorter one is cheaper to copy.
  Writer out;
  for (int start = 0; start < alpha_texels;) {
    const int row_end = (start / alpha_side + 1) * alpha_side;
    const auto run_at = [&](int first) {
      int end = first;
      while (end < row_end && map[end] == map[first]) ++end;
      return end - first;
    };
    int count = run_at(start);
    if (count >= shortest_run) {
      out.u8(static_cast<uint8_t>(0x80 | count));
      out.u8(map[start]);
    } else {
      while (start + count < row_end && run_at(start + count) < shortest_run) ++count;
      out.u8(static_cast<uint8_t>(count));
      out.bytes(std::span(map).subspan(start, count));
    }
    start += count;
  }
  return out.take();
}

}  // namespace orogen::wow
