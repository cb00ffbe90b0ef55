#include "vfs/mpq_member.h"

#include <bzlib.h>
#include <libdeflate.h>

#include <algorithm>

#include "platform/process.h"
#include "vfs/mpq_cipher.h"
#include "vfs/storm.h"

namespace orogen::mpq {
namespace {

constexpr std::string_view damaged = "its data is damaged";
constexpr std::string_view cut_short = "it is cut short";

bool inflate_zlib(ByteView stream, std::span<uint8_t> out) {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  // Other readers take a stream that ends early or has no checksum, so maps may rely on that. A wrong one is damage.
  const ByteView body = stream.subspan(std::min<size_t>(2, stream.size()));
  size_t used = 0;
  size_t produced = 0;
  if (libdeflate_deflate_decompress_ex(inflater.get(), body.data(), body.size(), out.data(), out.size(), &used,
                                       &produced) != LIBDEFLATE_SUCCESS)
    return false;
  if (used + 4 > body.size()) return produced == out.size();
  return __builtin_bswap32(Reader(body, {}).at(used, 4).u32()) == libdeflate_adler32(1, out.data(), produced);
}

bool inflate_bzip2(ByteView stream, std::span<uint8_t> out) {
  std::string input(as_text(stream));
  auto size = static_cast<unsigned>(out.size());
  return BZ2_bzBuffToBuffDecompress(reinterpret_cast<char*>(out.data()), &size, input.data(), input.size(), 0, 0) ==
             BZ_OK &&
         size == out.size();
}

class MemberReader {
 public:
  MemberReader(const ByteSource& source, const Layout& layout, const Block& block, std::string_view name,
               bool name_is_known)
      : source_(source), layout_(layout), block_(block), name_(name) {
    if (!block.has(Block::encrypted) || !name_is_known) return;
    const uint32_t key = hash(name.substr(name.find_last_of("\\/") + 1), Hash::key);
    key_ = block.has(Block::key_follows_place) ? (key + static_cast<uint32_t>(block.offset)) ^ block.size : key;
  }

  Bytes read() {
    if (block_.has(Block::patch) && !layout_.is_map) refuse("it is a patch to another archive's member");
    if (!block_.has(Block::imploded | Block::compressed)) return read_stored();
    if (!block_.has(Block::one_piece) || layout_.is_map) {
      if (const std::vector<uint32_t> bounds = sector_bounds(); !bounds.empty())
        return unpack(bounds, layout_.sector_size);
      if (!block_.has(Block::one_piece)) refuse("its table of sectors is damaged or cut short");
    }
    return unpack(std::array{0U, block_.packed_size}, block_.size);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    fail(ErrorCode::bad_file, "{}/{} at {:#x}: cannot be read: {}", source_.name(), name_,
         layout_.in_file(block_.offset), cause);
  }

  [[nodiscard]] Bytes fetch(uint32_t offset, uint32_t size) const {
    const uint64_t start = layout_.in_file(block_.offset + offset);
    if (start > source_.size() || size > source_.size() - start) refuse(cut_short);
    Bytes bytes = source_.read(start, size);
    if (bytes.size() != size) refuse(cut_short);
    return bytes;
  }

  void decipher_sector(std::span<uint8_t> bytes, uint32_t number) const {
    if (!block_.has(Block::encrypted)) return;
    if (!key_) refuse("it is encrypted, and its name is unknown");
    decipher(bytes, *key_ + number);
  }

  [[nodiscard]] Bytes read_stored() const {
    Bytes bytes = fetch(0, block_.size);
    const size_t step = block_.has(Block::one_piece) && !layout_.is_map ? block_.size : layout_.sector_size;
    for (size_t at = 0; at < bytes.size(); at += step)
      decipher_sector(std::span(bytes).subspan(at, std::min(step, bytes.size() - at)), at / step);
    return bytes;
  }

  // Where each sector starts, and the last one ends. Empty if the table makes no sense under any key.
  std::vector<uint32_t> sector_bounds() {
    const uint32_t count = (block_.size - 1) / layout_.sector_size + 2;
    const Bytes stored = source_.read(layout_.in_file(block_.offset), uint64_t{count} * 4);
    if (stored.size() < uint64_t{count} * 4) return {};
    const auto parsed = [&](ByteView table) {
      std::vector<uint32_t> bounds = Reader(table, name_).array<uint32_t>(count, "sectors");
      const auto is_odd = [&](uint32_t start, uint32_t end) {
        return end == start || end - start > layout_.sector_size;
      };
      return std::ranges::adjacent_find(bounds, is_odd) == bounds.end() ? bounds : std::vector<uint32_t>();
    };
    if (!block_.has(Block::encrypted)) return parsed(stored);
    // The first sector follows the table, which may have one more entry for checksums. That gives the key away.
    std::vector<uint32_t> keys;
    if (key_) keys.push_back(*key_ - 1);
    for (const uint32_t entries : {count, count + 1})
      std::ranges::copy(keys_for(entries * 4, Reader(stored, name_).u32()), std::back_inserter(keys));
    for (const uint32_t key : keys) {
      Bytes table = stored;
      decipher(table, key);
      if (std::vector<uint32_t> bounds = parsed(table); !bounds.empty()) {
        key_ = key + 1;
        return bounds;
      }
    }
    return {};
  }

  // The result grows as data arrives, since a damaged table can claim any size.
  [[nodiscard]] Bytes unpack(std::span<const uint32_t> bounds, uint32_t sector_size) const {
    Bytes packed = fetch(bounds.front(), bounds.back() - bounds.front());
    Bytes bytes;
    bytes.reserve(std::min<size_t>(block_.size, packed.size() * 16));
    std::span<uint8_t> rest = packed;
    for (uint32_t i = 0; i + 1 < bounds.size(); ++i) {
      const uint32_t length = bounds[i + 1] - bounds[i];
      if (length > rest.size()) refuse(cut_short);
      decipher_sector(rest.first(length), i);
      const size_t size = std::min<size_t>(sector_size, block_.size - bytes.size());
      if (const auto cause = unpack_sector(rest.first(length), size, block_.flags, bytes)) refuse(*cause);
      rest = rest.subspan(length);
    }
    return bytes;
  }

  const ByteSource& source_;
  const Layout& layout_;
  const Block& block_;
  std::string_view name_;
  std::optional<uint32_t> key_;
};

}  // namespace

Bytes read_member(const ByteSource& source, const Layout& layout, const Block& block, std::string_view name,
                  bool name_is_known) {
  if (block.size > max_member_size) {
    fail(ErrorCode::limit, "{}/{}: {} bytes is past the limit of 1 GiB for an archive member", source.name(), name,
         block.size);
  }
  return block.size == 0 ? Bytes() : MemberReader(source, layout, block, name, name_is_known).read();
}

std::optional<std::string_view> unpack_sector(ByteView packed, size_t size, uint32_t flags, Bytes& out) {
  constexpr size_t max_deflate_ratio = 1032;
  constexpr size_t largest_free_sector = 1 << 24;  // Bytes. bzip2 packs zeros far tighter than deflate.
  if (packed.size() >= size) {                     // Packing gained nothing.
    out.insert(out.end(), packed.begin(), packed.begin() + static_cast<ptrdiff_t>(size));
    return std::nullopt;
  }
  if (packed.size() < 2) return damaged;
  const bool names_method = (flags & Block::compressed) != 0;
  const bool is_zlib = names_method && packed[0] == MPQ_COMPRESSION_ZLIB;
  const bool is_bzip2 = names_method && packed[0] == MPQ_COMPRESSION_BZIP2;
  if (names_method && !is_zlib && !is_bzip2 && (packed[0] & ~storm::known_methods) != 0)
    return "it is damaged, or packed by a method of later games";
  if (names_method && (packed[0] & MPQ_COMPRESSION_HUFFMANN) != 0 && !platform::can_fill_in_another_process())
    return "it is a packed sound, which Orogen unpacks only on Linux";
  if (size > std::max(packed.size() * max_deflate_ratio, is_zlib ? 0 : largest_free_sector)) return damaged;
  out.resize(out.size() + size);
  const std::span<uint8_t> sector = std::span(out).last(size);
  const bool whole = is_zlib    ? inflate_zlib(packed.subspan(1), sector)
                     : is_bzip2 ? inflate_bzip2(packed.subspan(1), sector)
                                : storm::unpack(packed, names_method, sector);
  return whole ? std::nullopt : std::optional(damaged);
}

}  // namespace orogen::mpq
