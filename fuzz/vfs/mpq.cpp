#include "vfs/mpq.h"

#include "scratch_file.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// An MPQ's two tables are enciphered, so that any change would garble the rest. Inputs hold them in plain.
Bytes with_tables_ciphered(ByteView input, bool deciphers) {
  static const auto keystream = [] {
    std::array<uint32_t, 256> words{};
    uint32_t state = 0x00100001;
    const auto next = [&] { return (state = (state * 125 + 3) % 0x2AAAAB) & 0xFFFF; };
    for (int i = 0; i < 256 * 5; ++i) {
      const uint32_t high = next();
      words[i / 5] = high << 16 | next();
    }
    return words;
  }();
  Bytes bytes(input.begin(), input.end());
  const auto word_at = [&](size_t offset) { return Reader(bytes, "a.w3x").at(offset, 4).u32(); };
  for (auto [field, key] : {std::pair(16, 0xC3AF3770U), {20, 0xEC83B3A3U}}) {
    const size_t end = std::min(word_at(field) + size_t{16} * word_at(field + 8), bytes.size());
    uint32_t state = 0xEEEEEEEE;
    for (size_t at = std::max(word_at(field), 32U); at + 4 <= end; at += 4) {
      state += keystream[key & 255];
      const uint32_t before = word_at(at);
      const uint32_t after = before ^ (key + state);
      std::memcpy(&bytes[at], &after, sizeof after);
      key = ((~key << 21) + 0x11111111) | key >> 11;
      state += (deciphers ? after : before) + (state << 5) + 3;
    }
  }
  return bytes;
}

void read_whole_mpq(ByteView bytes) {
  const ArchiveRef mpq = open_mpq(with_tables_ciphered(bytes, false), "a.w3x");
  (void)mpq->read("war3map.w3e");
  for (const ArchiveEntry& entry : mpq->list({})) (void)mpq->read(entry.name);
}

std::vector<Bytes> mpq_seeds() {
  const std::vector<NewMember> members{{"war3map.w3e", Bytes(5000, 7)}, {"a/b", {1, 2}}, {"empty", {}}};
  const ScratchFile file;
  write_mpq(file.path, std::nullopt, members);
  return {with_tables_ciphered(read_file(file.path), true)};
}

const Registration mpq_target({"mpq", read_whole_mpq, mpq_seeds});

}  // namespace
}  // namespace orogen::fuzz
