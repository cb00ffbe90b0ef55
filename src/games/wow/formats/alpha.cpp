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

}  // namespace orogen::wow
