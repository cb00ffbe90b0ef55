#include "vfs/mpq_cipher.h"

#include <array>

namespace orogen::mpq {
namespace {

// One row for each purpose of the hash, and one for the cipher.
constexpr auto noise_rows = [] {
  std::array<std::array<uint32_t, 256>, 5> rows{};
  uint32_t state = 0x00100001;
  const auto next = [&] { return (state = (state * 125 + 3) % 0x2AAAAB) & 0xFFFF; };
  for (size_t column = 0; column < 256; ++column) {
    for (auto& row : rows) {
      const uint32_t high = next();
      row[column] = high << 16 | next();
    }
  }
  return rows;
}();
constexpr const auto& cipher_noise = noise_rows[4];
constexpr uint32_t first_state = 0xEEEEEEEE;

void apply_cipher(std::span<uint8_t> bytes, uint32_t key, bool starts_plain) {
  uint32_t state = first_state;
  for (size_t at = 0; at + 4 <= bytes.size(); at += 4) {
    state += cipher_noise[key & 255];
    uint32_t before = 0;
    std::memcpy(&before, &bytes[at], sizeof before);
    const uint32_t after = before ^ (key + state);
    std::memcpy(&bytes[at], &after, sizeof after);
    key = ((~key << 21) + 0x11111111) | key >> 11;
    state = state * 33 + (starts_plain ? before : after) + 3;
  }
}

}  // namespace

uint32_t hash(std::string_view name, Hash purpose) {
  uint32_t result = 0x7FED7FED;
  uint32_t state = first_state;
  for (const uint8_t byte : as_bytes(name)) {
    const uint32_t letter = byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
    result = noise_rows[static_cast<size_t>(purpose)][letter] ^ (result + state);
    state = state * 33 + letter + result + 3;
  }
  return result;
}

void decipher(std::span<uint8_t> bytes, uint32_t key) { apply_cipher(bytes, key, false); }
void encipher(std::span<uint8_t> bytes, uint32_t key) { apply_cipher(bytes, key, true); }

std::vector<uint32_t> keys_for(uint32_t plain, uint32_t ciphered) {
  std::vector<uint32_t> keys;
  for (uint32_t low_byte = 0; low_byte < 256; ++low_byte) {
    const uint32_t key = (plain ^ ciphered) - first_state - cipher_noise[low_byte];
    if ((key & 255) == low_byte) keys.push_back(key);
  }
  return keys;
}

}  // namespace orogen::mpq
